"""What a player does on any screen."""


def square(page, number):
    return page.locator(f'[data-square="{number}"]')


def play(page, origin, target):
    """Move a piece, once it may move."""
    page.locator(f'[data-square="{origin}"]:is(.movable, .forced)').click()
    square(page, target).click()


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).click()
