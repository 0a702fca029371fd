"""Picking a face, and drawing one from a script."""

from playwright.sync_api import expect

BLUE, GREY = "rgb(125, 182, 250)", "rgb(207, 212, 207)"


def test_a_face_is_picked_by_keyboard_without_javascript(site, new_page):
    page = new_page(java_script_enabled=False)
    page.goto(f"{site.url}/settings/face/?next=/rules/fox/")
    page.get_by_role("radio", name="Fox").focus()
    for key in ("ArrowRight", "ArrowRight", "Tab", "ArrowRight", "ArrowRight"):
        page.keyboard.press(key)
    expect(page.locator("main [data-animal=owl]")).to_have_css("background-color", BLUE)
    page.keyboard.press("Enter")
    expect(page).to_have_url(f"{site.url}/rules/fox/")
    own = page.get_by_role("link", name="Your animal and colour").locator("[data-animal=owl]")
    expect(own).to_have_css("background-color", BLUE)


def test_a_script_draws_a_seats_face_or_else_a_neutral_one(site, page, check_axe):
    page.goto(f"{site.url}/settings/face/")
    page.evaluate("""async () => {
        const { createFace } = await import("/static/js/lib/faces.js");
        document.body.style.setProperty("--face", "40px");
        document.body.append(createFace({ face: "owl", colour: "blue" }), createFace({}));
    }""")
    for face, colour in (("owl", BLUE), ("neutral", GREY)):
        drawn = page.locator(f"body > .face[data-animal={face}]")
        expect(drawn).to_have_css("background-color", colour)
        expect(drawn).to_have_css("width", "40px")
        expect(drawn.locator("use")).to_be_visible()
    check_axe(page)
