from corridors.views.account.password_reset import MAIL_FAILED as MAIL_FAILED
