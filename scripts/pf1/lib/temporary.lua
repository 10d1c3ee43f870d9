-- Kept for packs that require it.
return require("tracker.lib.temporary_hp")
