"""The Oil Must Flow! (SS4 7.1). Whatever cites `HOUSE` stands in for special rules 3 to 13, which our text lacks."""

RULE = "SS4 7.1"
HOUSE = "SS4 7.1.3"
