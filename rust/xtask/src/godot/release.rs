//! The official release of Godot: downloaded, checked against its published SHA-512, and cached.

use std::fs;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use sha2::{Digest, Sha512};
use ureq::Agent;
use zip::ZipArchive;

pub const ADDRESS: &str = "https://github.com/godotengine/godot-builds/releases/download";
const VERSION: &str = "4.6.3-stable";
const SUMS: &str = "SHA512-SUMS.txt";
const MAX_BYTES: u64 = 1 << 30;

pub fn agent() -> Agent {
    Agent::config_builder()
        .https_only(true)
        .timeout_connect(Some(Duration::from_secs(30)))
        .timeout_global(Some(Duration::from_secs(1800)))
        .build()
        .into()
}

pub struct Release {
    /// The archive's name, less `.zip`.
    name: String,
    /// The path of the program inside it.
    program: String,
}

impl Release {
    pub fn for_platform(os: &str, arch: &str) -> Result<Self> {
        let named = |suffix| format!("Godot_v{VERSION}_{suffix}");
        let (name, program) = match (os, arch) {
            ("linux", "x86_64") => (named("linux.x86_64"), named("linux.x86_64")),
            ("linux", "aarch64") => (named("linux.arm64"), named("linux.arm64")),
            ("windows", "x86_64") => (named("win64.exe"), named("win64_console.exe")),
            ("macos", _) => (
                named("macos.universal"),
                "Godot.app/Contents/MacOS/Godot".into(),
            ),
            _ => bail!("no release of Godot is known for {os} on {arch}"),
        };
        Ok(Self { name, program })
    }

    /// The path of the program. The cache gains the release whole and verified, or not at all.
    pub fn fetch(&self, agent: &Agent, address: &str, cache: &Path) -> Result<PathBuf> {
        let folder = cache.join(&self.name);
        let program = folder.join(&self.program);
        if program.exists() {
            return Ok(program);
        }
        let archive = format!("{}.zip", self.name);
        println!("Downloading {archive} into {}", cache.display());
        let download = |file| {
            let url = format!("{address}/{VERSION}/{file}");
            let response = agent.get(&url).call();
            response
                .and_then(|response| {
                    response
                        .into_body()
                        .into_with_config()
                        .limit(MAX_BYTES)
                        .read_to_vec()
                })
                .with_context(|| format!("cannot download {url}"))
        };
        let sums = download(SUMS)?;
        let sums = String::from_utf8_lossy(&sums);
        let published = sums
            .lines()
            .find_map(|line| {
                line.split_once(' ')
                    .filter(|(_, file)| file.trim() == archive)
            })
            .with_context(|| format!("{SUMS} does not list {archive}"))?
            .0;
        let bytes = download(&archive)?;
        ensure!(
            sha512(&bytes) == published,
            "{archive} does not match its checksum in {SUMS}"
        );

        fs::create_dir_all(cache)?;
        let draft = tempfile::tempdir_in(cache)?;
        ZipArchive::new(Cursor::new(bytes))?.extract(&draft)?;
        ensure!(
            draft.path().join(&self.program).exists(),
            "{archive} holds no {}",
            self.program
        );
        fs::rename(&draft, &folder)
            .with_context(|| format!("{} is in the way", folder.display()))?;
        Ok(program)
    }
}

fn sha512(bytes: &[u8]) -> String {
    Sha512::digest(bytes)
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader, Write};
    use std::net::TcpListener;
    use std::thread;

    use zip::write::{SimpleFileOptions, ZipWriter};

    use super::*;

    /// Answers one request with each response in turn, and then stops listening. Its thread returns
    /// the request lines.
    fn serve(responses: Vec<Vec<u8>>) -> (String, thread::JoinHandle<Vec<String>>) {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = format!("http://{}", listener.local_addr().unwrap());
        let answer = move |response: Vec<u8>| {
            let (mut stream, _) = listener.accept().unwrap();
            let lines = BufReader::new(&stream).lines().map(Result::unwrap);
            let mut request: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
            stream.write_all(&response).unwrap();
            request.remove(0)
        };
        (
            address,
            thread::spawn(|| responses.into_iter().map(answer).collect()),
        )
    }

    fn response(status: &str, body: &[u8]) -> Vec<u8> {
        let head = format!(
            "HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n",
            body.len()
        );
        [head.as_bytes(), body].concat()
    }

    fn ok(body: &[u8]) -> Vec<u8> {
        response("200 OK", body)
    }

    fn zip_of(program: &str) -> Vec<u8> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        zip.start_file(
            program,
            SimpleFileOptions::default().unix_permissions(0o755),
        )
        .unwrap();
        zip.write_all(b"the engine").unwrap();
        zip.finish().unwrap().into_inner()
    }

    fn sums(release: &Release, zip: &[u8]) -> Vec<u8> {
        ok(format!(
            "{}  other.zip\n{}  {}.zip\n",
            sha512(b""),
            sha512(zip),
            release.name
        )
        .as_bytes())
    }

    fn local_agent() -> Agent {
        Agent::config_builder()
            .proxy(None)
            .timeout_global(Some(Duration::from_secs(60)))
            .build()
            .into()
    }

    #[test]
    fn each_platform_is_downloaded_once_and_then_comes_from_the_cache() {
        for (os, arch) in [
            ("linux", "x86_64"),
            ("linux", "aarch64"),
            ("windows", "x86_64"),
            ("macos", "aarch64"),
        ] {
            let (release, cache) = (
                Release::for_platform(os, arch).unwrap(),
                tempfile::tempdir().unwrap(),
            );
            let zip = zip_of(&release.program);
            let redirect = response("302 Found\r\nLocation: /storage", b"");
            let (address, server) = serve(vec![sums(&release, &zip), redirect, ok(&zip)]);
            let program = release
                .fetch(&local_agent(), &address, cache.path())
                .unwrap();
            assert_eq!(fs::read(&program).unwrap(), b"the engine");
            #[cfg(unix)]
            assert!(which::which(&program).is_ok(), "not executable");

            let paths = [
                format!("{VERSION}/{SUMS}"),
                format!("{VERSION}/{}.zip", release.name),
                "storage".into(),
            ];
            assert_eq!(
                server.join().unwrap(),
                paths.map(|path| format!("GET /{path} HTTP/1.1"))
            );
            assert_eq!(
                release
                    .fetch(&local_agent(), &address, cache.path())
                    .unwrap(),
                program
            );
        }
    }

    #[test]
    fn a_bad_download_names_its_cause_and_leaves_nothing_in_the_cache() {
        let release = Release::for_platform("linux", "x86_64").unwrap();
        let (zip, wrong_zip) = (zip_of(&release.program), zip_of("something else"));
        let mut corrupt = zip.clone();
        corrupt[70] ^= 1;
        let mut truncated = ok(&zip);
        truncated.truncate(truncated.len() - 40);
        let missing = response("404 Not Found", b"");
        for (responses, cause) in [
            (
                vec![sums(&release, &zip), ok(&corrupt)],
                "does not match its checksum",
            ),
            (
                vec![sums(&release, &zip), ok(&zip[..40])],
                "does not match its checksum",
            ),
            (vec![sums(&release, &zip), truncated], "cannot download"),
            (
                vec![sums(&release, &zip), missing.clone()],
                ".zip: http status: 404",
            ),
            (vec![missing], "SUMS.txt: http status: 404"),
            (vec![ok(b"<html>Sign in</html>")], "does not list"),
            (
                vec![sums(&release, &wrong_zip), ok(&wrong_zip)],
                "holds no Godot_v",
            ),
        ] {
            let cache = tempfile::tempdir().unwrap();
            let error = release
                .fetch(&local_agent(), &serve(responses).0, cache.path())
                .unwrap_err();
            assert!(format!("{error:#}").contains(cause), "{error:#}");
            assert_eq!(fs::read_dir(&cache).unwrap().count(), 0);
        }
    }

    #[test]
    fn the_checksum_is_written_as_sha512sum_writes_it() {
        assert!(sha512(b"").starts_with("cf83e1357eefb8bdf1542850d66d8007d620e4050b5715dc"));
    }
}
