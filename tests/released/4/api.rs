//! A program written against release 4. It uses every public item that is new in it, with its exact type.

use std::path::Path;

use referee::{Error, Game, Move, Rules, Search, Simulation, Trained};

fn shared<T: Clone + Send + Sync + 'static>() {}

pub fn run(folder: &Path) -> Result<(), Error> {
    shared::<Trained>();
    let _: fn(&Rules) -> Result<Trained, Error> = Trained::new;

    let rules = Rules::load(folder.join("dummy.rules"))?;
    let trained: Trained = Trained::with_practice(&rules, 64_u64)?.seed(1_u64);
    let search: Search = Search::with(&trained).playouts(2_u32);
    let mut game = Game::deal(&rules, 7)?;
    while !game.is_finished() {
        let chooser: Option<&str> = game.chooser();
        assert_ne!(chooser, Some("South"), "North chooses for South");
        let chosen: Option<Move> = trained.choose(&game)?;
        assert!(search.choose(&game)?.is_some());
        game.play(chosen.unwrap())?;
    }
    assert_eq!(game.chooser(), None);

    let simulation: Simulation = Simulation::new(&rules).trained().practice(64_u64);
    simulation.games(10).run().map(drop)
}
