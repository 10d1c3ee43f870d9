//! Commands, queries and subscriptions.

use boonbane::internals::*;

use crate::support::*;

fn table_with_a_board() -> World {
    let project = Project::new();
    let board = "game.data.shown = game.random(1000) ctx:reply('{n} here', { n = #ctx.place:characters() }, \
        { buttons = { { label = 'Help', command = 'help' } } })";
    project.verb("board", "board = true,", board);
    let rules = World::rules(&project, WorldKind::Tables, &["core", "frost"]);
    let mut world = World::start(rules, SavedWorld::default());
    world.engine.watched.boards = true;
    world.command("t", "ann", Command::OpenTable);
    world
}

#[test]
fn a_query_enrols_nobody_writes_no_row_and_rolls_no_die() {
    let mut world = table_with_a_board();
    let added = world.line("t", "ann", "/add Orc");
    let board = added.boards().next().unwrap();
    let (records, last_id) = (world.engine.records(), world.engine.take_changes().last_id);

    let suggest =
        Query::Suggest { verb: "status".into(), argument: "name".into(), typed: "o".into() };
    for (query, reply) in [
        (Query::Complete("/status O".into()), Ok(Reply::Completions(vec!["/status Orc".into()]))),
        (suggest, Ok(Reply::Completions(vec!["Orc".into()]))),
        (
            Query::Buttons { first: board.buttons[0].token.clone(), count: 1 },
            Ok(Reply::Buttons(board.buttons.clone())),
        ),
        (Query::Character("Elf".into()), Err(Refusal::Unclear)),
        (Query::IsGm, Err(Refusal::Forbidden)),
    ] {
        assert_eq!(world.query("t", "stranger", query).result, reply);
    }
    let asked = world.query("t", "stranger", Query::Board);
    let asked = asked.boards().next().unwrap();
    assert_eq!((asked.text.to_string().as_str(), &asked.buttons), ("1 here", &board.buttons));

    let changes = world.engine.take_changes();
    assert_eq!((changes.rows(), changes.last_id), (0, last_id));
    assert_eq!(world.engine.records(), records);
}

#[test]
fn a_refusal_has_a_type_and_a_message_keeps_its_template() {
    let mut world = table_with_a_board();
    for (table, user, line, refusal) in [
        ("elsewhere", "ann", "/help", Refusal::NoTable),
        ("t", "ben", "/add Orc", Refusal::Forbidden),
        ("t", "ann", "/damage 1 Orc", Refusal::Unclear),
        ("t", "ann", "/roll 1d0", Refusal::Declined),
    ] {
        assert_eq!(world.line(table, user, line).result, Err(refusal), "{line}");
    }
    let outcome = world.line("t", "ann", "/board");
    let stored = serde_json::to_string(&outcome.events.messages().next().unwrap().text).unwrap();
    assert_eq!(stored, r#"{"template":"{n} here","values":[["n",0.0]]}"#);
}

#[test]
fn a_press_without_a_real_token_makes_nobody_a_player_at_a_table() {
    let mut world = table_with_a_board();
    let before = world.engine.records();
    let outcome = world.command("t", "stranger", Command::Press(vec!["1.1".into()]));
    assert_eq!((outcome.result, world.engine.records()), (Err(Refusal::Forbidden), before));
}

#[tokio::test]
async fn each_client_gets_only_its_own_events_and_results() {
    let project = Project::new();
    project.verb(
        "shout",
        "",
        "print('loud') ctx.place:announce('Hey') ctx.character:apply('faulty')",
    );
    project.effect("faulty", "on_apply = function() error('oops') end");
    let of = |prefix: &'static str, topics| Subscription {
        hears: Addresses::matching(move |user| user.starts_with(prefix)),
        is_present: Addresses::all(),
        topics,
    };
    let plan = Config::read(&project.path("config.toml")).unwrap().plan(None).unwrap();
    let options = Options::new(ClockKind::Virtual, Some(1));
    let subscriptions = vec![of("a", vec![]), of("b", vec![]), of("nobody", vec![Topic::Problems])];
    let store = Store::open(&Database::Memory).await.unwrap();
    let (host, mut clients) =
        Host::start(store, vec![plan], options, subscriptions, Vec::new()).await.unwrap();
    for (client, user, line) in
        [(0, "ann", "/start Ann"), (1, "ben", "/start Ben"), (0, "ann", "/shout")]
    {
        let request = request("", user, Command::Line(line.into()));
        clients[client].command(0, request, Ledger::default()).await.unwrap();
    }
    host.stop().await.unwrap();

    let mut heard = Vec::new();
    for mut client in clients {
        let (mut results, mut events) = (0, Vec::new());
        while let Ok(Output { ticket, outcome, .. }) = client.next().await {
            results += usize::from(ticket.is_some());
            events.extend(outcome.events.into_iter().map(|event| match event {
                Event::Message(message) => message.to.join(" "),
                Event::Problem(problem) => problem.cause,
                Event::Loaded(_) => "loaded".into(),
                other => panic!("{other:?}"),
            }));
        }
        events.dedup();
        heard.push((results, events.join(", ")));
    }
    assert_eq!(
        heard,
        [(2, "loaded, ann".into()), (1, "loaded, ben".into()), (0, "loaded, oops".into())]
    );
}
