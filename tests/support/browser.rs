//! A client of the studio that sends exactly what a test tells it to.

use std::io::{BufReader, Read, Write};
use std::net::TcpStream;

use super::{PATIENCE, assert_contains, eventually};

pub struct Page {
    pub status: u16,
    pub head: String,
    pub html: String,
}

impl Page {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }

    /// The value of the first control of this name.
    #[track_caller]
    pub fn field(&self, name: &str) -> String {
        let after = self.html.split_once(&format!("name=\"{name}\" value=\""));
        unescape(
            after
                .unwrap_or_else(|| panic!("no {name} in {}", self.html))
                .1
                .split('"')
                .next()
                .unwrap(),
        )
    }

    /// Where the link with this text leads.
    pub fn link(&self, text: &str) -> Option<String> {
        let before = self.html.split_once(&format!("\">{text}</a>"))?.0;
        Some(unescape(before.rsplit_once("href=\"")?.1))
    }

    /// What a reader sees, on one line.
    pub fn text(&self) -> String {
        let pieces =
            self.html.split('<').map(|piece| piece.split_once('>').map_or(piece, |it| it.1));
        unescape(&pieces.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" "))
    }

    #[track_caller]
    pub fn says(self, part: &str) -> Self {
        assert_contains(&self.text(), part);
        self
    }
}

fn unescape(html: &str) -> String {
    let entities = [
        ("&#x2f;", "/"),
        ("&#x27;", "'"),
        ("&quot;", "\""),
        ("&lt;", "<"),
        ("&gt;", ">"),
        ("&amp;", "&"),
    ];
    entities.iter().fold(html.into(), |text, (entity, plain)| text.replace(entity, plain))
}

#[derive(Clone, Default)]
pub struct Browser {
    pub address: String,
    pub host: String,
    pub cookie: String,
    pub csrf: String,
}

impl Browser {
    /// For the last link in a text, of which it also returns the path.
    pub fn at(text: &str) -> (Self, String) {
        let (before, secret) =
            text.rsplit_once("/sign-in/").unwrap_or_else(|| panic!("no link in {text}"));
        let address = before.rsplit_once("://").unwrap().1.to_owned();
        (
            Browser { host: address.clone(), address, ..Browser::default() },
            format!("/sign-in/{}", &secret[..64]),
        )
    }

    #[track_caller]
    pub fn signed_in(text: &str) -> Self {
        let (mut browser, link) = Browser::at(text);
        let answer = browser.send("POST", &link, "");
        browser.cookie = answer.header("set-cookie").unwrap().split(';').next().unwrap().into();
        browser.csrf = browser.get("/").field("csrf");
        browser
    }

    pub fn open(&self, method: &str, path: &str, body: &str) -> BufReader<TcpStream> {
        let (mut stream, Browser { host, cookie, .. }) =
            (TcpStream::connect(&self.address).unwrap(), self);
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let request = format!(
            "{method} {path} HTTP/1.0\r\nHost: {host}\r\nCookie: other=1; {cookie}\r\n\
             Content-Type: application/x-www-form-urlencoded\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        );
        // A refusal may come before all of it is read.
        _ = stream.write_all(request.as_bytes());
        BufReader::new(stream)
    }

    /// One request, whose redirect is not followed.
    pub fn send(&self, method: &str, path: &str, body: &str) -> Page {
        let mut answer = Vec::new();
        _ = self.open(method, path, body).read_to_end(&mut answer);
        let answer = String::from_utf8(answer).unwrap();
        let (head, html) = answer.split_once("\r\n\r\n").unwrap();
        Page { status: head[9..12].parse().unwrap(), head: head.into(), html: html.into() }
    }

    pub fn get(&self, path: &str) -> Page {
        self.following(self.send("GET", path, ""))
    }

    pub fn post(&self, path: &str, fields: &[(&str, &str)]) -> Page {
        let mut form = url::form_urlencoded::Serializer::new(String::new());
        self.following(self.send(
            "POST",
            path,
            &form.append_pair("csrf", &self.csrf).extend_pairs(fields).finish(),
        ))
    }

    #[track_caller]
    pub fn wait_for(&self, path: &str, part: &str) -> Page {
        eventually(part, |_| {
            let page = self.get(path);
            if page.text().contains(part) { Ok(page) } else { Err(page.text()) }
        })
    }

    fn following(&self, page: Page) -> Page {
        match page.header("location") {
            Some(path) => self.get(path),
            None => page,
        }
    }
}
