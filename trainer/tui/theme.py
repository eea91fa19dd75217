"""The trainer's one theme: a dark room, green felt and gold lettering."""

from textual.theme import Theme

from trainer.tui.drawing import colours

THEME = Theme(
    name="upcard",
    dark=True,
    primary=colours.GOLD,
    secondary=colours.FELT_LINE,
    accent=colours.GOLD,
    foreground=colours.IVORY,
    background=colours.ROOM,
    surface=colours.SURFACE,
    panel=colours.PANEL,
    success=colours.RIGHT,
    warning=colours.GOLD,
    error=colours.WRONG,
    variables={
        "felt": colours.FELT,
        "felt-shade": colours.FELT_SHADE,
        "felt-words": colours.FELT_WORDS,
        "rail": colours.RAIL,
        "muted": colours.MUTED,
        "border-blurred": colours.PANEL,
        "block-cursor-background": colours.GOLD,
        "block-cursor-foreground": colours.ROOM,
        "block-cursor-blurred-background": colours.PANEL,
        "footer-background": colours.PANEL,
        "footer-key-foreground": colours.GOLD,
        "scrollbar": colours.FELT_LINE,
        "scrollbar-background": colours.SURFACE,
    },
)
