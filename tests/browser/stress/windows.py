"""A browser's window, as far as the clicker needs one. Playwright and Selenium differ only here."""

import psutil


def own_megabytes(mark):
    """Return the memory of the largest of our processes that is marked so, without shared code."""
    sizes = []
    for process in psutil.Process().children(recursive=True):
        if process.is_running() and mark in " ".join(process.cmdline()):
            memory = process.memory_info()
            sizes.append(memory.rss - getattr(memory, "shared", 0))
    return round(max(sizes) / 1e6)


class ChromiumWindow:
    def __init__(self, context):
        self._page = context.new_page()

    def run(self, script, argument=None):
        return self._page.evaluate(script, argument)

    def go(self, address):
        self._page.goto(address)

    def reload(self):
        self._page.reload()

    def another(self):
        return ChromiumWindow(self._page.context)

    def close(self):
        self._page.close()

    def set_offline(self, is_offline):
        self._page.context.set_offline(is_offline)

    def memory(self):
        tools = self._page.context.new_cdp_session(self._page)
        tools.send("HeapProfiler.collectGarbage")
        counts = tools.send("Memory.getDOMCounters")
        tools.detach()
        return {"MB": own_megabytes("--type=renderer"), **counts}


class WebKitWindow:
    def __init__(self, driver):
        self._driver, self._handle = driver, driver.current_window_handle

    def _in_front(self):
        if self._driver.current_window_handle != self._handle:
            self._driver.switch_to.window(self._handle)
        return self._driver

    def run(self, script, argument=None):
        return self._in_front().execute_script(f"return ({script})(arguments[0])", argument)

    def go(self, address):
        self._in_front().get(address)

    def reload(self):
        self._in_front().refresh()

    def another(self):
        self._driver.switch_to.new_window("window")
        return WebKitWindow(self._driver)

    def close(self):
        self._in_front().close()
        self._driver.switch_to.window(self._driver.window_handles[0])

    def memory(self):
        """With its garbage, which WebDriver cannot have collected."""
        return {"MB": own_megabytes("WebKitWebProcess")}
