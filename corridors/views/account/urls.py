from django.urls import path

from corridors.views.account import devices, password_reset, personal_data, signing_in, tickets

urlpatterns = [
    path("gallery/earlier/", devices.earlier, name="earlier_gallery"),
    path("gallery/ticket/", tickets.own_ticket, name="own_ticket"),
    path("gallery/download/", personal_data.download, name="download"),
    path("gallery/erase/", personal_data.erase, name="erase"),
    path("ticket/<slug:secret>/", tickets.redeem, name="ticket"),
    path("account/sign-up/", signing_in.sign_up, name="sign_up"),
    path("account/sign-in/", signing_in.sign_in, name="sign_in"),
    path("account/sign-out/", devices.sign_out, name="sign_out"),
    path("account/password/", signing_in.change_password, name="change_password"),
    path("account/email/", signing_in.change_email, name="change_email"),
    path("account/reset/", password_reset.AskForReset.as_view(), name="password_reset"),
    path("account/reset/<uidb64>/<token>/", password_reset.ChoosePassword.as_view(), name="choose_password"),
]
