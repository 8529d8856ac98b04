//! Reads what a request names: a module or a plan file, and the loops of it that are meant.

pub mod diagnostics;
pub mod loops;
pub mod places;
pub mod plan_files;

use self::loops::Loops;
use self::plan_files::Depth;
use crate::ir::Module;
use crate::parse::parse_module;
use crate::pipeline::Scope;
use crate::plan_file::PlanFile;
use crate::target::{Target, adopt_layout};
use crate::{Diagnostic, Options, Request, Severity};

/// What a request asks of a module, by itself or through its plan file.
pub struct Input {
    pub module: Module,
    pub options: Options,
    pub scope: Scope,
    pub file: Option<PlanFile>,
}

pub fn read(request: &Request) -> Result<Input, Box<Diagnostic>> {
    if let Some((module, file)) = plan_files::open(request)? {
        plan_files::verify(&request.source, &module, &file, Depth::ToTheEnd)?;
        let options = file.header.options.clone();
        return Ok(Input {
            module,
            options,
            scope: plan_files::scope(&file),
            file: Some(file),
        });
    }
    request
        .options
        .validate()
        .map_err(|message| Diagnostic::new(Severity::Error, message))?;
    let module = parse_for_target(request)?;
    let scope = scope_in(&module, request)?;
    Ok(Input {
        module,
        options: request.options.clone(),
        scope,
        file: None,
    })
}

fn scope_in(module: &Module, request: &Request) -> Result<Scope, Box<Diagnostic>> {
    if request.function.is_none() && request.header.is_none() {
        return Ok(Scope::default());
    }
    let loops = Loops::new(module);
    let function = request.function.as_deref();
    let header = request.header.as_deref();
    if !loops.has_any(function, header) {
        let fault = loops.why_none(request);
        if fault.severity == Severity::Error {
            return Err(fault.into());
        }
    }
    Ok(loops.scope(function, header))
}

/// The module with the sizes that every analysis and run of it must use.
pub fn parse_for_target(request: &Request) -> Result<Module, Box<Diagnostic>> {
    let mut module = parse_module(&request.source).map_err(Diagnostic::from)?;
    adopt_layout(&mut module, Target::named(request.options.target));
    Ok(module)
}
