//! Headless Chromium, through WebDriver.

use std::io::{BufRead, BufReader};
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::CommandExt;
use std::process::{Child, Stdio};

use intrinsics_harness::{Cmd, Context, Result, ensure, tools};
use serde_json::{Value, json};
use ureq::Agent;

/// WebDriver's codes for the keys that have no letter.
#[allow(missing_docs, reason = "each is named after its key")]
pub mod key {
    pub const BACKSPACE: &str = "\u{e003}";
    pub const TAB: &str = "\u{e004}";
    pub const ENTER: &str = "\u{e007}";
    pub const ESCAPE: &str = "\u{e00c}";
    pub const UP: &str = "\u{e013}";
    pub const DOWN: &str = "\u{e015}";
    pub(super) const CONTROL: &str = "\u{e009}";
}

/// Runs the driver until its input ends, as it does however the test stops. It then ends its own process group,
/// which has the browser in it.
const SUPERVISOR: &str = r#"
export TMPDIR="$(mktemp -d)"
"$0" --port=0 &
read -r _
trap '' TERM
kill 0
wait
rm -rf "$TMPDIR" || { sleep 1; rm -rf "$TMPDIR"; }
"#;

const FLAGS: [&str; 9] = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--disable-dev-shm-usage",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    // Nothing may reach another machine.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

/// One window. The browser ends with this, or with the process.
pub struct Browser {
    agent: Agent,
    session: String,
    supervisor: Child,
}

impl Drop for Browser {
    fn drop(&mut self) {
        // Waiting closes its input.
        _ = self.supervisor.wait();
    }
}

impl Browser {
    /// Installs Chromium if it is missing, and starts it.
    pub fn start() -> Result<Self> {
        let driver = tools::chromedriver()?.to_command();
        let shell = Cmd::new("sh").args(["-c", SUPERVISOR]);
        let mut shell = shell.arg(driver.get_program()).to_command();
        shell.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut supervisor = shell.stderr(Stdio::null()).process_group(0).spawn()?;
        let output = BufReader::new(supervisor.stdout.as_mut().context("no output")?);
        let mut lines = output.lines().map_while(Result::ok);
        // It ends with either a port or the word that it is exiting.
        let line = lines.find(|it| it.contains("successfully on port") || it.contains("Exiting"));
        let port = line.as_deref().and_then(|it| it.split_once("on port "));
        let (_, port) = port.with_context(|| format!("chromedriver did not start: {line:?}"))?;
        let config = Agent::config_builder().proxy(None);
        let mut this = Self {
            agent: config.http_status_as_error(false).build().into(),
            session: format!("http://127.0.0.1:{}/session", port.trim_end_matches('.')),
            supervisor,
        };
        // Chromium does not start as root with its sandbox.
        let is_root = std::fs::metadata("/proc/self")?.uid() == 0;
        let flags = Vec::from_iter(FLAGS.into_iter().chain(is_root.then_some("--no-sandbox")));
        let capabilities = json!({
            "goog:chromeOptions": {"args": flags},
            "goog:loggingPrefs": {"browser": "WARNING"},
            "timeouts": {"script": 120_000},
        });
        let session = this.post("", json!({"capabilities": {"alwaysMatch": capabilities}}))?;
        this.session += &format!("/{}", session["sessionId"].as_str().context("no session")?);
        Ok(this)
    }

    fn post(&self, command: &str, body: Value) -> Result<Value> {
        let request = self.agent.post(format!("{}{command}", self.session));
        let mut response = request.send(body.to_string())?;
        let mut answer: Value = serde_json::from_reader(response.body_mut().as_reader())?;
        let is_success = response.status().is_success();
        ensure!(is_success, "{body}: {}", answer["value"]["message"]);
        Ok(answer["value"].take())
    }

    /// Sends a command of Chromium's own protocol.
    pub fn devtools(&self, command: &str, parameters: Value) -> Result<Value> {
        self.post(
            "/goog/cdp/execute",
            json!({"cmd": command, "params": parameters}),
        )
    }

    /// Gives the window a size, and the system a `light` or `dark` scheme.
    pub fn screen(&self, [width, height]: [u32; 2], scheme: &str) -> Result<()> {
        let size =
            json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false});
        self.devtools("Emulation.setDeviceMetricsOverride", size)?;
        let features = json!({"features": [{"name": "prefers-color-scheme", "value": scheme}]});
        self.devtools("Emulation.setEmulatedMedia", features)
            .map(drop)
    }

    /// Loads a page afresh, even if only its `#` differs.
    pub fn open(&self, url: &str) -> Result<()> {
        self.post("/url", json!({"url": "about:blank"}))?;
        self.post("/url", json!({"url": url})).map(drop)
    }

    /// Presses the browser's `back`, `forward` or `refresh` button.
    pub fn press(&self, button: &str) -> Result<()> {
        self.post(&format!("/{button}"), json!({})).map(drop)
    }

    /// Runs the body of a function in the page, and waits for what it returns.
    pub fn run(&self, script: &str, arguments: Value) -> Result<Value> {
        self.post(
            "/execute/sync",
            json!({"script": script, "args": arguments}),
        )
    }

    /// The value of an expression.
    pub fn value(&self, expression: &str) -> Result<Value> {
        self.run(&format!("return {expression}"), json!([]))
    }

    /// Waits until an expression has a value. It fails with the last that it had.
    pub fn expect(&self, expression: &str, expected: impl Into<Value>) -> Result<()> {
        let script = format!(
            "const [expected, deadline] = [JSON.stringify(arguments[0]), performance.now() + 20000];
            return new Promise(function poll(resolve) {{
              const value = ({expression}) ?? null;
              if (JSON.stringify(value) === expected || performance.now() > deadline) resolve(value);
              else setTimeout(poll, 20, resolve);
            }});"
        );
        let expected = expected.into();
        let found = self.run(&script, json!([expected]))?;
        ensure!(
            found == expected,
            "`{expression}` is {found}, not {expected}"
        );
        Ok(())
    }

    /// Waits until the visible elements that `selector` finds have these texts.
    pub fn expect_texts(&self, selector: &str, expected: &[&str]) -> Result<()> {
        let all = format!("[...document.querySelectorAll({})]", json!(selector));
        let texts = format!("{all}.filter(it => it.checkVisibility()).map(it => it.textContent)");
        self.expect(&texts, expected)
    }

    fn act(&self, steps: &[(&str, String)]) -> Result<()> {
        let steps = steps
            .iter()
            .map(|(kind, key)| json!({"type": kind, "value": key}));
        let keyboard = json!({"type": "key", "id": "keyboard", "actions": Vec::from_iter(steps)});
        self.post("/actions", json!({"actions": [keyboard]}))
            .map(drop)
    }

    /// Types wherever the focus is.
    pub fn keys(&self, text: &str) -> Result<()> {
        let stroke = |key: char| ["keyDown", "keyUp"].map(|kind| (kind, key.to_string()));
        self.act(&Vec::from_iter(text.chars().flat_map(stroke)))
    }

    /// Presses a key with Control.
    pub fn control(&self, letter: &str) -> Result<()> {
        let down = [key::CONTROL, letter].map(|it| ("keyDown", it.to_owned()));
        let up = [letter, key::CONTROL].map(|it| ("keyUp", it.to_owned()));
        self.act(&[down, up].concat())
    }

    /// Clicks the first element that `selector` finds, once there is one.
    pub fn click(&self, selector: &str) -> Result<()> {
        self.expect(
            &format!("!!document.querySelector({})", json!(selector)),
            true,
        )?;
        let found = self.post(
            "/element",
            json!({"using": "css selector", "value": selector}),
        )?;
        let id = found
            .as_object()
            .and_then(|it| it.values().next()?.as_str());
        let command = format!("/element/{}/click", id.context("no element")?);
        self.post(&command, json!({})).map(drop)
    }

    /// The warnings and errors in the console since the last call.
    pub fn complaints(&self) -> Result<Vec<String>> {
        let log = self.post("/se/log", json!({"type": "browser"}))?;
        let lines = log.as_array().context("no log")?.iter();
        Ok(lines.map(|it| it["message"].to_string()).collect())
    }
}
