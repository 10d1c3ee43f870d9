//! Many users at once, and one who asks too much.

use super::*;

#[test]
fn everybody_in_a_crowd_hears_what_is_said_and_gets_their_digests() {
    let mut served = Served::start(&["frost"], &[]);
    let users = 10..45;
    users.clone().for_each(|user| _ = served.say(user, user, &format!("/start P{user}")));
    users.clone().for_each(|user| _ = served.expect(user, &format!("P{user}")));
    served.ask(10, "Hello", "P10: Hello");
    users.clone().skip(1).for_each(|user| _ = served.expect(user, "P10: Hello"));
    served.say(ADMIN, ADMIN, "/apply frostbite all for 20 ticks");
    users.for_each(|user| _ = served.expect(user, "Frostbite: -"));
    assert_eq!(served.all_in(10).matches("Hello").count(), 1);
}

#[test]
fn a_slow_command_stays_unconfirmed_while_later_ones_are_answered() {
    let mut served = Served::prepare(&[], &["frost"]);
    served
        .project
        .effect("grind", "every = '100ms', on_tick = function() for _ = 1, 400000 do end end");
    served.project.verb("grind", "", "game.pass('4h')");
    served.restart();
    for line in ["/open", "/add Orc", "/apply grind Orc"] {
        served.say(GROUP, ANN, line);
    }
    served.wait_for_confirmation();
    let slow = served.say(GROUP, ANN, "/grind");
    served.say(GROUP, ANN, "/screen");
    served.ask(BEN, "/start Ben", "Ben");
    served.say(GROUP - 1, BEN, "/open");
    served.expect(GROUP - 1, "The table is open");
    assert_eq!(served.telegram.api().updates.front(), Some(&slow));
    served.expect(GROUP, "That takes too long");
    served.wait_for_confirmation();
}
