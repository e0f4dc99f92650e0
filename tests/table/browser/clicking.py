"""Uses a table's page as a person does."""

import json

PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}


def sit(browse, server, key, **options):
    page = browse(server.link(key), **options)
    page.wait_for_selector("body[data-made]")
    return page


def wait_for_move(page, moves):
    page.wait_for_selector(f"body[data-made='{moves}']")


def click_move(page, move, made):
    """Clicks each word where it lies on the table, or else in the bar. Gives the table's clicks."""
    wait_for_move(page, made)
    if page.locator("body[data-glimpse]").count():
        page.locator("#surface").dispatch_event("click")
    unsent = page.locator(f"body[data-made='{made}']:has(#bar[aria-busy=false])")
    page.wait_for_selector("#words.due", state="detached")
    on_the_table, bar = 0, unsent.locator("#choices")
    if (verb := bar.locator(f"button[data-verb={quoted(move['name'])}]")).count():
        verb.click()
    for word in move["words"]:
        lit = unsent.locator(f"[data-lit][data-pick={quoted(word['space'] or word['item'])}]")
        button = bar.locator(f"[data-word={quoted(word['text'])}]")
        if lit.count() and not word["position"]:
            lit.first.click()
            on_the_table += 1
        elif button.count():
            button.click()
    if (whole := bar.locator(f"[data-move={quoted(move['text'])}]")).count():
        whole.click()
    return on_the_table


def quoted(text):
    return json.dumps(text or "", ensure_ascii=False)


def middle_of(page, selector):
    """In one step, since any news replaces the element."""
    return page.evaluate(
        """(selector) => {
            const box = document.querySelector(selector).getBoundingClientRect();
            return [box.x + box.width / 2, box.y + box.height / 2];
        }""",
        selector,
    )
