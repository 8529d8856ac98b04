//! The TypeScript of glue/.

use wasm_bindgen::prelude::*;
use web_sys::Element;

#[wasm_bindgen(raw_module = "./glue.js")]
extern "C" {
    pub type Channel;
    #[wasm_bindgen(constructor)]
    pub fn new(script: &str) -> Channel;
    #[wasm_bindgen(method)]
    pub fn start(this: &Channel);
    #[wasm_bindgen(method)]
    pub fn ask(this: &Channel, question: &js_sys::Uint8Array) -> js_sys::Promise;
    #[wasm_bindgen(method, catch, js_name = ask)]
    pub async fn ask_with_progress(
        this: &Channel,
        question: &str,
        on_progress: &JsValue,
    ) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method)]
    pub fn stop(this: &Channel, reason: &str);

    pub type Editor;
    #[wasm_bindgen(constructor)]
    pub fn new(parent: &Element, on_edit: &JsValue, on_pick: &JsValue) -> Editor;
    #[wasm_bindgen(method, js_name = setText)]
    pub fn set_text(this: &Editor, text: &str);
    #[wasm_bindgen(method, js_name = forgetEdits)]
    pub fn forget_edits(this: &Editor);
    #[wasm_bindgen(method, js_name = setLanguage)]
    pub fn set_language(this: &Editor, name: &str);
    #[wasm_bindgen(method, js_name = setProblems)]
    pub fn set_problems(this: &Editor, json: &str);
    #[wasm_bindgen(method, js_name = markLines)]
    pub fn mark_lines(this: &Editor, json: &str);
    #[wasm_bindgen(method, js_name = showLanes)]
    pub fn show_lanes(this: &Editor, json: &str);
    #[wasm_bindgen(method)]
    pub fn destroy(this: &Editor);

    pub type RunIt;
    #[wasm_bindgen(constructor)]
    pub fn new(parent: &Element, starts: bool) -> RunIt;
    #[wasm_bindgen(method)]
    pub fn show(this: &RunIt, question: Vec<u8>);
    #[wasm_bindgen(method)]
    pub fn light(this: &RunIt, ids: &str);

    #[wasm_bindgen(js_name = saveText)]
    pub fn save_text(name: &str, media_type: &str, text: &str);
    #[wasm_bindgen(js_name = saveSvg)]
    pub fn save_svg(name: &str, scenes: Vec<Element>, captions: Vec<String>);
    #[wasm_bindgen(catch, js_name = savePng)]
    pub async fn save_png(
        name: &str,
        scenes: Vec<Element>,
        captions: Vec<String>,
    ) -> Result<(), JsValue>;
    #[wasm_bindgen(catch, js_name = copyText)]
    pub async fn copy_text(text: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(catch, js_name = copyPromised)]
    pub async fn copy_promised(text: &js_sys::Promise) -> Result<(), JsValue>;

    #[wasm_bindgen(catch, js_name = workOffline)]
    pub async fn work_offline(on_update: &JsValue) -> Result<(), JsValue>;
    #[wasm_bindgen(js_name = takeUpdate)]
    pub fn take_update();

    #[wasm_bindgen(js_name = engineScript)]
    pub fn engine_script() -> String;
    /// The address of a part of this build that the first view does not fetch.
    #[wasm_bindgen(js_name = onDemand)]
    pub fn on_demand(file: &str) -> String;

    /// What JavaScript makes of a value, such as an error, as text.
    #[wasm_bindgen(js_name = describe)]
    pub fn describe(value: JsValue) -> String;
}
