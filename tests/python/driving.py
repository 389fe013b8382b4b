"""Uses a page as a person does. Only the places of boxes, which are drawn on a canvas, are asked of its script."""

from playwright.sync_api import expect


def settle(page):
    page.evaluate(
        """async () => {
            const app = await started;
            for (const side of [...app.sides, ...app.sides]) await side.steps;
            await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
        }"""
    )
    return page


def boxes(page, side=0):
    """Each with its texts and the middle of its title, in the coordinates of the page."""
    return settle(page).evaluate(
        """async (index) => {
            const {view, stage: {camera, canvas, marked}} = (await started).sides[index];
            const corner = canvas.getBoundingClientRect();
            return view.items.filter((item) => item.kind === 'box').map((item) => ({
                texts: item.shapes[0].map((shape) => shape[3]).filter(Boolean),
                x: corner.x + (item.rect[0] + item.rect[2] / 2 - camera.x) * camera.zoom,
                y: corner.y + (item.rect[1] + 10 - camera.y) * camera.zoom,
                width: item.rect[2] * camera.zoom,
                marked: marked.includes(item),
            }));
        }""",
        side,
    )


def box(page, text, side=0):
    return next(found for found in boxes(page, side) if any(text in line for line in found["texts"]))


def marked_texts(page, side=0):
    return [text for found in boxes(page, side) if found["marked"] for text in found["texts"]]


def click(page, text, side=0, count=1):
    found = box(page, text, side)
    page.mouse.click(found["x"], found["y"], click_count=count)


def search(page, query):
    settle(page).locator("#search").fill(query)
    page.locator("#search").press("Enter")
    expect(page.locator("#found")).to_be_hidden()
    expect(page.locator("canvas:focus")).to_have_count(1)


def colour_of(page, text):
    """At the left end of the box's title."""
    found = box(page, text)
    return page.evaluate(
        """({x, y, width}) => {
            const canvas = document.querySelector('canvas');
            const corner = canvas.getBoundingClientRect();
            const pixel = canvas.getContext('2d').getImageData(x - width / 2 + 4 - corner.x, y - corner.y, 1, 1);
            return '#' + [...pixel.data.slice(0, 3)].map((part) => part.toString(16).padStart(2, '0')).join('');
        }""",
        found,
    )
