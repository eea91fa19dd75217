"""Reading an HTML report as a browser would."""

from html.parser import HTMLParser

_VOID = ("meta", "br", "col")


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.source = path.read_text(encoding="utf-8")
        self.tags, self.attributes, self._words = [], set(), []
        self._open = []
        self.feed(self.source)
        assert not self._open

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self._open += [tag] * (tag not in _VOID)
        self.attributes |= {name for name, _ in attrs}

    def handle_endtag(self, tag):
        """An element left open hides what follows it, in a chart above all."""
        assert self._open.pop() == tag

    def handle_data(self, data):
        if self.lasttag != "style":
            self._words += data.split()

    @property
    def text(self):
        return " ".join(self._words)

    @property
    def loads_nothing(self):
        return not (
            {"script", "link", "img", "iframe"} & set(self.tags)
            or {"src", "href"} & self.attributes
            or any(word in self.source for word in ("url(", "@import"))
        )
