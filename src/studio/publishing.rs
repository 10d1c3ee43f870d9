//! Saving a draft. Either every world that has its packs runs it afterwards, or no file has changed.

use std::sync::Arc;

use itertools::Itertools;

use super::draft::{Change, Draft};
use super::failure::{Failure, Result};
use super::hub::{Call, Followed};
use super::said::Flash;
use super::stage::Stage;
use super::tasks;
use super::visit::Visit;
use crate::message::Problem;

impl Visit {
    /// The running worlds that have any of a draft's packs.
    pub fn affected_by(&self, draft: &Draft) -> Vec<Arc<Followed>> {
        let packs = draft.packs();
        let has_any = |world: &&Arc<Followed>| {
            world.sources().spec.packs.iter().any(|it| packs.contains(&**it))
        };
        self.host.worlds.iter().filter(has_any).cloned().collect()
    }

    /// What keeps a draft from loading in any of them, and else what the lint warns of here.
    pub async fn problems_of(&self, draft: &Draft) -> Result<(Vec<Problem>, Vec<Problem>)> {
        let _turn = self.studio.checking.lock().await;
        self.load(draft, true).await
    }

    async fn load(&self, draft: &Draft, lints: bool) -> Result<(Vec<Problem>, Vec<Problem>)> {
        let mut specs =
            Vec::from_iter(self.affected_by(draft).iter().map(|it| it.sources().spec.clone()));
        specs.extend(specs.is_empty().then(|| self.world.sources().spec.clone()));
        let (scripts, draft) = (self.studio.scripts.clone(), draft.clone());
        let found = tasks::aside(move || {
            let stage = Stage::of(&scripts, &draft)?;
            let (rules, problems): (Vec<_>, Vec<_>) =
                specs.iter().map(|it| stage.load(it)).partition_result();
            let problems = Vec::from_iter(problems.into_iter().flatten().sorted().dedup());
            let sound =
                rules.iter().filter(|_| lints && problems.is_empty()).map(|it| it.ruleset());
            let warnings = crate::tools::lint::warnings(&Vec::from_iter(sound))?;
            Ok::<_, String>((problems, Vec::from_iter(warnings)))
        });
        found.await?.map_err(Failure::unavailable)
    }

    /// `deed` is what the history calls it. A browser that leaves does not cut it short.
    pub async fn publish(&self, draft: &Draft, deed: String) -> Result<Flash> {
        let (visit, draft) = (self.clone(), draft.clone());
        let task = tokio::spawn(async move { visit.save(&draft, &deed).await });
        task.await.map_err(Failure::unavailable)?
    }

    async fn save(&self, draft: &Draft, deed: &str) -> Result<Flash> {
        let _turn = self.studio.checking.lock().await;
        let (problems, _) = self.load(draft, false).await?;
        if !problems.is_empty() {
            return Ok(Flash {
                problems,
                ..Flash::bad("Nothing was saved, because the rules would not load.")
            });
        }
        let entry = self.deed(deed, &draft.paths().join(", ")).await?;
        let changes = draft.changes(&self.studio.scripts).map_err(Failure::bad_request)?;
        if let Some(Change { path, .. }) = changes.iter().find(|change| change.is_in_conflict) {
            return Ok(Flash::bad(format!(
                "Nothing was saved, because {path} has changed on disk meanwhile."
            )));
        }
        let (scripts, worlds) = (&self.studio.scripts, self.affected_by(draft));
        let failure =
            match changes.iter().try_for_each(|it| scripts.write(&it.path, it.text.as_deref())) {
                Err(cause) => Some(Flash::bad(format!("Nothing was saved: {cause}"))),
                Ok(()) => self.reload(&worlds).await?,
            };
        let Some(failure) = failure else {
            self.record(vec![entry]).await?;
            let names = worlds.iter().map(|world| world.name()).join(" and ");
            return Ok(Flash::good(format!("Saved. The rules of {names} have reloaded.")));
        };
        for Change { path, on_disk, text, .. } in &changes {
            if scripts.read(path).is_ok_and(|now| now.as_deref() == text.as_deref()) {
                scripts.write(path, on_disk.as_deref()).map_err(Failure::unavailable)?;
            }
        }
        self.reload(&worlds).await?;
        Ok(failure)
    }

    /// Stops at the first world that refuses, and says why it did.
    async fn reload(&self, worlds: &[Arc<Followed>]) -> Result<Option<Flash>> {
        for world in worlds {
            let outcome = self.studio.hub.call(world, Call::Reload).await?;
            if outcome.is_refused() {
                let text = format!(
                    "{} refused the new rules, so the files are as they were.",
                    world.name()
                );
                return Ok(Some(Flash {
                    problems: outcome.events.problems().into(),
                    ..Flash::bad(text)
                }));
            }
        }
        Ok(None)
    }
}
