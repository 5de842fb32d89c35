"""Gives the app a file, as the phone's own file picker would."""


def import_file(phone, name, content):
    with phone.page.expect_file_chooser() as picker:
        phone.touch(phone.page.locator(".chooser"))
    picker.value.set_files({"name": name, "mimeType": "", "buffer": content})
    return phone.settle()
