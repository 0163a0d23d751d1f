"""The player's motion, and the player on a phone, which Chromium's touch emulation imitates."""

import pytest
from browser.lab import cell_centre, ring_centre
from browser.test_slides import drag
from playwright.sync_api import expect

import teachlib as tl
from teachlib.draw import marks
from teachlib.draw.frame import Frame, Panel, Question
from teachlib.draw.labels_scene import LabelsScene

MOVING = "document.getAnimations().length"
# Steps on, and stops every animation so many milliseconds after it has begun.
FREEZE = """(player, time) => new Promise((resolve) => {
    new MutationObserver(() => {
        for (const animation of document.getAnimations()) {
            animation.pause();
            animation.currentTime = time;
        }
        resolve(document.getAnimations().map((a) => a.effect.getComputedTiming().endTime));
    }).observe(player, { attributeFilter: ["data-index"] });
    player.step(1);
})"""


@pytest.fixture
def show(tmp_path):
    def open_in(page, *steps, **options):
        tl.play(*steps, **options).save(tmp_path / "run.html")
        page.goto((tmp_path / "run.html").as_uri())
        expect(player := page.locator("tl-player")).to_be_visible()
        return player

    return open_in


def test_a_centre_glides_for_under_half_a_second_and_a_key_cuts_it_short(offline, show):
    player = show(offline, tl.kmeans_steps([0, 6, 9], 2, init=[0, 6]))
    offline.keyboard.press("ArrowRight")
    start, _ = ring_centre(player, 1)
    assert max(player.evaluate(FREEZE, 230)) < 500
    halfway, _ = ring_centre(player, 1)
    offline.keyboard.press("x")
    assert offline.evaluate(MOVING) == 0
    end, _ = ring_centre(player, 1)
    assert end - start > 50 and halfway == pytest.approx((start + end) / 2, abs=5)


def test_nothing_moves_for_a_reader_who_asks_for_less_motion(offline, show):
    offline.emulate_media(reduced_motion="reduce")
    assert show(offline, tl.linkage_steps([0, 1, 5])).evaluate(FREEZE, 0) == []


def test_of_two_overlapping_centres_the_one_clicked_is_picked(offline, show):
    player = show(offline, tl.kmeans_steps([0, 5, 10], 2, init=[4.9, 5.1]), ask=True)
    offline.keyboard.press("ArrowRight")
    offline.mouse.click(*ring_centre(player, 0))  # it lies under centre 1
    expect(player.locator(".tl-verdict")).to_have_text("Right!")


def test_a_new_kind_of_question_needs_no_new_script(offline, show, monkeypatch):
    buttons = "".join(f"<button {marks.pickable(w)}>{w}</button>" for w in ("core", "noise"))
    question = Question(["core"], {"noise": "It has neighbours."})
    asking = Frame([Panel("Points", 1000, lambda _: [])], "Which?", buttons, question)
    monkeypatch.setattr(LabelsScene, "_frame", lambda *_: asking)
    player = show(offline, [[0, 0, 1, 1]] * 2, [1, 2, 8, 9])
    player.get_by_role("button", name="noise").click()
    expect(player.locator(".tl-verdict")).to_have_text("It has neighbours.")
    player.get_by_role("button", name="core").click()
    expect(player).to_have_attribute("data-index", "1")


def test_the_counter_agrees_with_a_students_own_steps(offline, show):
    player = show(offline, [[0, 0, 1, 1]] * 4, [1, 2, 8, 9])
    offline.keyboard.press("End")
    expect(player.locator(".tl-count")).to_have_text("4 / 4")
    expect(player.locator(".tl-caption")).to_contain_text("Your step 4")


def test_a_phone_shows_it_all_at_once_and_fills_its_window_unaided(phone, show):
    phone.add_init_script("delete Element.prototype.requestFullscreen")  # as on an iPhone
    player = show(phone, tl.linkage_steps(tl.load("provinces"), "ward"))
    for _ in range(14):
        player.get_by_role("button", name="Next").tap()
    expect(player).to_be_in_viewport(ratio=1)
    player.get_by_role("button", name="Dendrogram").tap()
    expect(player.get_by_role("img", name="Dendrogram")).to_be_visible()
    player.get_by_role("button", name="Full screen").tap()
    assert player.bounding_box() == {"x": 0, "y": 0, "width": 390, "height": 720}
    player.get_by_role("button", name="Leave full screen").tap()
    assert player.bounding_box()["height"] < 672


def test_a_scroll_is_no_answer_and_a_tap_is(phone, show):
    player = show(phone, tl.linkage_steps([0, 1, 5, 20]), ask=True)
    x, y = cell_centre(player, 3, 0)
    drag(phone, (x, y), (x, y - 120))
    expect(player.locator(".tl-verdict")).to_be_empty()
    phone.touchscreen.tap(*cell_centre(player, 1, 0))
    expect(player.locator(".tl-verdict")).to_have_text("Right!")
