-- Kept for packs that require it.
return require("tracker.lib.holds")
