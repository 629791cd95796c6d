from lr_explorer.ui.shell import Page

page = Page("Lessons")
with page.sidebar():
    pass
