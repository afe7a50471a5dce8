//! Set-ups that are valid, and that leave a body looking other than their author may expect.

use crate::{Bounds, Settings};

/// A brisk scrape, in metres a second.
const BRISK: f32 = 10.0;
/// With this much wear, a panel looks bare.
const STRIPPED: f32 = 0.9;

/// Collision that is this many times longer or shorter than the meshes was never fitted to them.
const MISFIT: f32 = 2.0;

/// Whether the box of the collision shapes is far from the size of the meshes' box.
pub fn is_misfit(hull: Bounds, skin: Bounds) -> bool {
    let [hull, skin] = [hull, skin].map(|bounds| bounds.size().max_element());
    hull.max(skin) > MISFIT * hull.min(skin)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PaintHint {
    #[error("The paint never wears, because the profile's max_paint_wear is 0. Increase it.")]
    NoWearAllowed,
    #[error(
        "The paint never wears, because the profile's scrape_rate and dent_abrasion are both 0. \
         Increase one of them."
    )]
    NothingWears,
    #[error(
        "Dents never wear the paint, because the body's size or the profile's max_displacement \
         keeps them shallower than its min_abrasion_depth. Lower min_abrasion_depth."
    )]
    DentsTooShallow,
    #[error(
        "Even a short scrape at 10 m/s removes almost all the paint. Lower the profile's \
         scrape_rate, which is the wear for each meter of scraping, or lower its max_paint_wear."
    )]
    OneScrapeStrips,
    #[error(
        "Scrapes leave no scratches, because the profile's max_scratch is 0. Increase it, or set \
         scratch_rate to 0 if you do not want scratches."
    )]
    NoLinesAllowed,
    #[error("The paint never wears, because the paint style's paint_wear is 0. Increase it.")]
    StyleHidesWear,
}

impl PaintHint {
    /// `furthest` is how far a hit can move the metal, if that is known.
    pub fn all_for(settings: &Settings, furthest: Option<f32>) -> Vec<Self> {
        let (paint, reports) = (&settings.paint, &settings.reports);
        let one_report = BRISK * reports.interval.min(reports.max_scrape_dt);
        let one_scrape = (one_report * paint.scrape_rate).min(paint.max_paint_wear);
        [
            (Self::NoWearAllowed, paint.max_paint_wear == 0.0),
            (
                Self::NothingWears,
                paint.scrape_rate == 0.0 && paint.dent_abrasion == 0.0,
            ),
            (
                Self::DentsTooShallow,
                paint.dent_abrasion > 0.0
                    && furthest.is_some_and(|most| paint.min_abrasion_depth >= most),
            ),
            (
                Self::OneScrapeStrips,
                paint.min_scrape_speed < BRISK && one_scrape >= STRIPPED,
            ),
            (
                Self::NoLinesAllowed,
                paint.scratch_rate > 0.0 && paint.max_scratch == 0.0,
            ),
        ]
        .into_iter()
        .filter(|(_, applies)| *applies && settings.dents.enabled)
        .map(|(hint, _)| hint)
        .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::PaintHint::*;
    use super::*;
    use crate::Profile;

    fn hints(edit: impl Fn(&mut Profile)) -> Vec<PaintHint> {
        let mut profile = Profile::default();
        edit(&mut profile);
        PaintHint::all_for(&profile.check().0, Some(0.6))
    }

    #[test]
    fn each_cause_has_its_hint() {
        assert_eq!(hints(|p| p.max_paint_wear = 0.0), [NoWearAllowed]);
        assert_eq!(
            hints(|p| (p.scrape_rate, p.dent_abrasion) = (0.0, 0.0)),
            [NothingWears]
        );
        assert_eq!(hints(|p| p.min_abrasion_depth = 0.6), [DentsTooShallow]);
        assert_eq!(
            hints(|p| (p.scrape_rate, p.max_paint_wear) = (5.0, 1.0)),
            [OneScrapeStrips]
        );
        assert_eq!(hints(|p| p.max_scratch = 0.0), [NoLinesAllowed]);
    }

    #[test]
    fn plain_choices_have_none() {
        assert_eq!(hints(|_| ()), []);
        assert_eq!(hints(|p| p.scrape_rate = 0.0), []);
        assert_eq!(hints(|p| p.scrape_rate = 5.0), []);
        assert_eq!(hints(|p| p.max_paint_wear = 1.0), []);
        assert_eq!(hints(|p| (p.scratch_rate, p.max_scratch) = (0.0, 0.0)), []);
        assert_eq!(hints(|p| (p.dents, p.max_paint_wear) = (false, 0.0)), []);
    }
}
