-- Languages came without a migration, so this goes on top of sqlite-9 or postgres-6.
INSERT INTO accounts VALUES ('gm', '{"language":{"chosen":"de","reported":"ru"}}');
UPDATE realms SET settings = '{":language":"de"}',
  data = '{"old:n":1.5,"old:note":{"$text":{"all_of":[{"term":"make","role":"verb"},{"capitals":"Cut"},2.5]}}}';
UPDATE rulesets SET sources = replace(sources, '"cycle":300000,', '"cycle":300000,"language":"ru",');
INSERT INTO ruleset_data VALUES (1, 'old/locale/de.po', 8,
  '{"fingerprint":8,"text":{"Ok":"msgid \"Cut\"\nmsgstr \"Schnitt\"\n\nmsgctxt \"verb\"\nmsgid \"make\"\nmsgstr \"machen\"\n"}}');
INSERT INTO outbox VALUES (5, 'test',
  '{"to":[],"table":"","language":"de","private":false,"secret":false,"text":"Hi","buttons":[],"mention":null}', 9999999999);
