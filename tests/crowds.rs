//! Counting, paging and naming among more characters than a command can look at.

use boonbane::internals::*;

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

fn camp_of(players: usize) -> (Project, Play) {
    let project = Project::new();
    ["wasteland", "permadeath"].into_iter().for_each(|pack| project.copy_pack(pack));
    project.set_world("packs = ['core', 'wasteland', 'permadeath']");
    let mut play = project.play();
    (0..players).for_each(|n| _ = play.ok(&format!("p{n}> /start Hero{n}")));
    (project, play)
}

fn recipients(answer: &Answer, part: &str) -> Vec<usize> {
    let messages = answer.0["messages"].as_array().unwrap().iter();
    let fitting = messages.filter(|message| message["text"].as_str().unwrap().contains(part));
    fitting.map(|message| message["to"].as_array().unwrap().len()).collect()
}

#[test]
fn a_fall_is_one_message_whose_button_anybody_there_can_press() {
    for players in [5, 40] {
        let (_project, mut play) = camp_of(players);
        play.ok("/grant smelling_salts Hero1");
        let fall = play.ok("/damage 100 Hero0");
        assert_eq!(recipients(&fall, "Hero0 is incapacitated"), [players - 1]);
        assert_eq!(recipients(&play.ok("p2> Hello"), "Hello"), [1, players - 1]);
        assert_contains(&play.ok("p1> :press Revive Hero0").text(), "Hero0 gets back up");
    }
}

#[test]
fn among_a_few_an_announced_button_is_found_by_exactly_those_who_heard_it() {
    let (_project, mut play) = camp_of(3);
    play.ok("/damage 100 Hero0\nlate> /start Late\np1> /move creek");
    for (user, has_heard) in [("p0", false), ("late", false), ("p1", true), ("p2", true)] {
        let answer = play.send(format!("{user}> :press Revive")).text();
        assert_eq!(!answer.contains("You have no button"), has_heard, "{user}: {answer}");
    }
}

#[test]
fn a_crowd_is_told_the_newest_of_a_flood_and_how_many_it_missed() {
    let (_project, mut play) = camp_of(40);
    let falls = play.ok("/damage 100 all");
    assert_eq!(recipients(&falls, "You are incapacitated"), [1; 40]);
    assert_eq!(recipients(&falls, "without smelling salts"), [39; 5]);
    assert_eq!(recipients(&falls, "Messages skipped: 35."), [40]);
}

#[test]
fn a_bot_tells_each_of_a_crowd_what_was_said_since_they_came_or_were_last_told() {
    let rules = World::rules(&Project::new(), WorldKind::Shared, &["core"]);
    let (mut world, mut news) = (World::start(rules, SavedWorld::default()), News::default());
    world.engine.watched.news = true;
    let mut send = |news: &mut News, user: &str, line: &str| {
        let outcome = world.line("", user, line);
        assert!(outcome.events.messages().all(|message| message.to.len() <= 1));
        outcome.events.iter().for_each(|event| news.follow(event));
    };
    let tell_all = |news: &mut News| {
        let mut told = std::collections::BTreeMap::<String, String>::new();
        while let Some(NewsItem::Messages(messages)) = news.take_next() {
            for Message { to, text, .. } in messages {
                *told.entry(to[0].to_string()).or_default() += &format!("{text}\n");
            }
        }
        told
    };
    (0..40).for_each(|n| send(&mut news, &format!("p{n}"), &format!("/start P{n}")));
    (1..=7).for_each(|n| send(&mut news, "p0", &format!("/say {n}")));
    send(&mut news, "late", "/start Late");
    send(&mut news, "p1", "/say 8");
    let told = tell_all(&mut news);
    let newest =
        "A lot is happening here. Messages skipped: 3.\n💬 P0: 4\n💬 P0: 5\n💬 P0: 6\n💬 P0: 7\n";
    assert_eq!((told.len(), &*told["p1"], &*told["late"]), (41, newest, "💬 P1: 8\n"));
    assert_eq!(told["p39"], format!("{newest}💬 P1: 8\n"));

    send(&mut news, "p1", "/say 9");
    let told = tell_all(&mut news);
    assert_eq!((told.len(), &*told["p39"]), (40, "💬 P1: 9\n"));
}
