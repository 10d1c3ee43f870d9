//! Counting, paging and naming among more characters than a command can look at.

use crate::support::*;

#[test]
fn a_place_is_counted_and_paged_by_what_its_characters_are() {
    let project = Project::new();
    project.write("scripts/frost/creatures/rat.lua", "return { name = 'Rat' }");
    let body = "local place, al = ctx.place, game.find('Al')
        local function show(filter) ctx:reply('{n}: {who}', { n = place:count(filter), who = place:characters(filter) }) end
        place:spawn({ creature = 'rat' }) place:spawn({ name = 'Shade', hidden = true }) place:spawn({ name = 'Cy' })
        show() show({ played = true }) show({ creature = true }) show({ hidden = false, played = false })
        al:kill() game.find('Shade').hidden = false
        show({ hidden = false })
        local first = place:characters({ limit = 2 })
        local last = first[2].id
        ctx:reply('{first}; {dead}', { first = first, dead = place:dead({ played = true }) })
        first[2]:delete()
        ctx:reply('{second}', { second = place:characters({ limit = 2, after = last }) })";
    project.verb("try", "", body);
    assert_eq!(
        project.play().ok("p1> /start Al\n/add Bo\n/try").text(),
        "5: Al, Bo, Rat, Shade, Cy\n1: Al\n1: Rat\n3: Bo, Rat, Cy\n4: Bo, Rat, Shade, Cy\n\
         Bo, Rat; Al\nShade, Cy\n"
    );
}

/// Walking so many would take any of these commands past its budget.
#[test]
fn the_wasteland_plays_among_a_hundred_thousand() {
    let project = Project::new();
    project.copy_pack("wasteland");
    project.set_world("packs = ['core', 'wasteland', 'frost']");
    let body = "for _ = 1, 2000 do game.data.n = (game.data.n or 0) + 1 ctx.place:spawn({ name = 'N' .. game.data.n }) end";
    project.verb("throng", "", body);
    let mut play = project.play();
    play.ok(&"/throng\n".repeat(50));
    assert_contains(&play.ok("p1> /start Scout").text(), "N12, …and 99988 more");
    play.ok("p2> /start Rook\np1> /search locker\np1> /equip knife\np1> /eat beans");
    play.ok("p1> /drop bandage\np1> /give bandage to Rook\np1> /profile");
    assert_contains(&play.ok("p1> /inspect rook").text(), "Rook: 100/100 HP");
    assert_contains(&play.send("p1> /attack Rook").text(), "is safe");
    assert_contains(&play.send("p1> /inspect N9999").text(), "N9999: ");
    play.ok("/add Rooster");
    assert_contains(&play.send("p1> /inspect roos").text(), "Rooster: ");
    play.ok("/add Roosevelt");
    assert!(!play.send("p1> /inspect roos").is_ok());
    assert_contains(&play.ok("p1> :press Roosevelt").text(), "Roosevelt: ");
}
