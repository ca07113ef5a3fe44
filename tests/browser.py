"""Fixtures for tests in a real browser. Use them with `from browser import chromium, page  # noqa: F401`."""

import shutil

import pytest


@pytest.fixture(scope="module")
def chromium():
    # One a module: Playwright allows one live instance, and each importing module gets its own fixture.
    api = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    executable = shutil.which("chromium") or shutil.which("chromium-browser")
    if not executable:
        pytest.skip("there is no chromium on PATH (on Debian: apt-get install chromium)")
    with api.sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=executable)
        yield browser
        browser.close()


@pytest.fixture
def page(chromium):
    """A fresh page. `page.requested` lists every URL asked for; an error on the console fails the test."""
    context = chromium.new_context()
    context.set_default_timeout(15_000)
    page = context.new_page()
    errors, page.requested = [], []
    page.on("console", lambda message: errors.append(message.text) if message.type == "error" else None)
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.on("request", lambda request: page.requested.append(request.url))
    yield page
    context.close()
    assert not errors, f"errors on the browser's console: {errors}"
