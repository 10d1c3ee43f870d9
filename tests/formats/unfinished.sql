-- The rest of a command came without a migration, so this goes on top of sqlite-9 or postgres-6.
INSERT INTO timers (world, id, realm, owner, name, due, payload, is_waiting) VALUES
  (1, 28, 1, '{"player":3}', ':rest of a command', 0,
   '{"args":{"amount":7,"targets":[{"$ref":{"realm":1}}]},"command":"old:hurt","crowd":{"after":4,"left":2,"newest":5,"place":2},"is_admin":true}', 0);
UPDATE worlds SET last_id = 28;
UPDATE rulesets SET sources = replace(sources, '"files":{', '"files":{"old/commands/hurt.lua":"return {description=''Hurt'', paged=true, args={{name=''amount'',type=''integer''},{name=''targets'',type=''characters''}}, run=function(_, args) for _, one in args.targets do one:damage(args.amount) end end}",');
