from lr_explorer.ui.shell import Page

page = Page("Data")
with page.sidebar():
    pass
