-- What `pf1` says in /why because of this pack, listed so that translators are offered it.
-- translate: all
return { "lost while staggered" }
