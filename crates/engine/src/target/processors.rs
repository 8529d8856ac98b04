//! The processors. A new one is a row here, and a name in `scripts/costs/machine_code.py`.

use super::{Target, TargetName};
use crate::options::choice;

/// What the cost tables do not say. The figures are round ones.
#[derive(Debug)]
pub struct Processor {
    /// `None` for the machine that `generic` stands for.
    pub name: Option<CpuName>,
    /// How many instructions it starts in a cycle.
    pub issue_width: f32,
    /// The cycles that a mispredicted branch loses.
    pub misprediction: f32,
    /// The cycles that a load loses if it needs parts of a store that is still on its way to the cache.
    pub failed_forwarding: f32,
    /// The least cycles between stores. The tables' figure may hold only for stores to one cache line.
    pub store: f32,
    /// The same for scalar stores that follow one another within a cache line.
    pub paired_store: f32,
    /// How many instructions it looks ahead, for some that do not have to wait.
    pub window: f32,
    /// On a target with scalable vectors.
    pub vscale: u32,
}

impl Processor {
    /// The machine of `generic` has no pipeline and no back end, so what those add or save does not count for it.
    pub fn is_real(&self) -> bool {
        self.name.is_some()
    }
}

static IDEAL: Processor = Processor {
    name: None,
    issue_width: 1.0,
    misprediction: 15.0,
    failed_forwarding: 0.0,
    store: 0.0,
    paired_store: 0.0,
    window: 1.0,
    vscale: 2,
};

macro_rules! processors {
    ($($variant:ident = $name:literal: $width:literal $miss:literal $stall:literal $store:literal $paired:literal $window:literal $vscale:literal,)*) => {
        choice!(
            /// A processor to price for, by LLVM's name for it.
            CpuName { $($variant = $name),* }
        );

        static PROCESSORS: &[Processor] = &[$(Processor {
            name: Some(CpuName::$variant),
            issue_width: $width,
            misprediction: $miss,
            failed_forwarding: $stall,
            store: $store,
            paired_store: $paired,
            window: $window,
            vscale: $vscale,
        }),*];
    };
}

processors! {
    // Issue width, misprediction, failed forwarding, store, paired store, window, vscale.
    Skylake = "skylake": 4.0 16.0 12.0 1.0 1.0 224.0 1,
    SapphireRapids = "sapphirerapids": 6.0 23.0 14.0 0.9 0.75 512.0 1,
    Znver3 = "znver3": 6.0 20.0 14.0 0.9 0.9 256.0 1,
    Znver4 = "znver4": 6.0 20.0 14.0 0.9 0.9 320.0 1,
    NeoverseN1 = "neoverse-n1": 4.0 11.0 10.0 0.5 0.5 128.0 1,
    NeoverseV1 = "neoverse-v1": 8.0 11.0 10.0 0.5 0.5 256.0 2,
    NeoverseV2 = "neoverse-v2": 6.0 11.0 10.0 0.5 0.5 320.0 1,
    SifiveP670 = "sifive-p670": 4.0 9.0 10.0 1.0 1.0 160.0 2,
    SpacemitX60 = "spacemit-x60": 2.0 9.0 10.0 1.0 1.0 1.0 4,
}

impl CpuName {
    /// The targets that can be priced for it.
    pub fn targets(self) -> impl Iterator<Item = TargetName> {
        let all = TargetName::ALL.iter().copied();
        all.filter(move |&target| {
            Target::named(target)
                .costs
                .processors
                .contains(&self.name())
        })
    }

    /// The target with its widest vectors.
    pub fn best_target(self) -> TargetName {
        let own = self.targets().filter(|&target| target != TargetName::Wasm);
        own.last().expect("each processor is in a table")
    }
}

/// A target as one processor runs it.
#[derive(Clone, Copy, Debug)]
pub struct Machine {
    pub target: &'static Target,
    pub processor: &'static Processor,
    /// The processor's column in the target's cost table.
    pub column: usize,
}

impl Target {
    /// The one that is named, or else all of the target's.
    pub fn machines(&'static self, cpu: Option<CpuName>) -> Vec<Machine> {
        let machine = |(column, name): (usize, &&str)| Machine {
            target: self,
            processor: CpuName::from_name(name).map_or(&IDEAL, |it| &PROCESSORS[it as usize]),
            column,
        };
        let mut machines = Vec::from_iter(self.costs.processors.iter().enumerate().map(machine));
        if let Some(named) = machines
            .iter()
            .find(|it| cpu.is_some() && it.processor.name == cpu)
        {
            machines = vec![*named];
        }
        machines
    }
}
