from visitors.accounts import MAIL_FAILED as MAIL_FAILED
