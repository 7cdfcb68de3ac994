//! Serves one page on the loopback address.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::{files, report};

/// A browser keeps saves by port, so the same one is tried first each time.
const USUAL_PORT: u16 = 8000;
const MAX_REQUEST_BYTES: u64 = 64 * 1024;
const TIMEOUT: Duration = Duration::from_secs(30);

pub(super) fn listen(port: Option<u16>) -> Result<TcpListener> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    match port {
        Some(port) => bind(port).with_context(|| format!("cannot serve on port {port}")),
        None => bind(USUAL_PORT).or_else(|_| bind(0)).context("cannot serve on any port"),
    }
}

/// Runs until the process is stopped.
pub(super) fn run(listener: &TcpListener, page: &Path) -> Result<()> {
    report::status("Serving", format_args!("http://{}/ until Ctrl+C", listener.local_addr()?));
    std::thread::scope(|scope| {
        // Browsers open connections that they never use, so each has a thread.
        for stream in listener.incoming().flatten() {
            scope.spawn(move || answer(&stream, page));
        }
    });
    Ok(())
}

fn answer(mut stream: &TcpStream, page: &Path) -> io::Result<()> {
    stream.set_read_timeout(Some(TIMEOUT))?;
    stream.set_write_timeout(Some(TIMEOUT))?;
    let mut lines = BufReader::new(stream.take(MAX_REQUEST_BYTES)).lines();
    let request = lines.next().transpose()?.unwrap_or_default();
    // Closing with headers unread would reset the connection.
    while lines.next().transpose()?.is_some_and(|header| !header.is_empty()) {}

    let mut words = request.split([' ', '?']);
    let (method, path) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
    let is_page = ["/", "/index.html", &format!("/{}", files::name_of(page))].contains(&path);
    // Read each time, so that a reload shows a later build.
    let (status, body) = match is_page.then(|| files::read(page)) {
        _ if method != "GET" && method != "HEAD" => ("501 Not Implemented", Vec::new()),
        Some(Ok(bytes)) => ("200 OK", bytes),
        _ => ("404 Not Found", b"Not found".to_vec()),
    };
    let head = format!(
        "HTTP/1.1 {status}\r\nContent-Type: text/html; charset=utf-8\r\nContent-Length: {}\r\n\
         Cache-Control: no-store\r\nConnection: close\r\n\r\n",
        body.len()
    );
    stream.write_all(head.as_bytes())?;
    stream.write_all(if method == "HEAD" { &[] } else { &body })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_serves_the_latest_page_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let page = folder.path().join("cave.html");
        files::write(&page, b"first").unwrap();
        files::write(&folder.path().join("other.html"), b"other").unwrap();
        let listener = listen(Some(0)).unwrap();
        let address = listener.local_addr().unwrap();
        assert!(address.ip().is_loopback() && listen(Some(address.port())).is_err());
        let served = page.clone();
        std::thread::spawn(move || run(&listener, &served));

        let _idle = TcpStream::connect(address).unwrap();
        let ask = |request: &str| {
            let (mut stream, mut reply) = (TcpStream::connect(address).unwrap(), String::new());
            write!(stream, "{request} HTTP/1.1\r\nHost: {address}\r\n\r\n").unwrap();
            stream.read_to_string(&mut reply).unwrap();
            (reply[9..12].to_owned(), reply.split_once("\r\n\r\n").unwrap().1.to_owned())
        };
        assert_eq!(ask("GET /"), ("200".into(), "first".into()));
        files::write(&page, b"second").unwrap();
        assert_eq!(ask("GET /cave.html?seed=1"), ("200".into(), "second".into()));
        assert_eq!(ask("HEAD /"), ("200".into(), String::new()));
        assert_eq!(ask("GET /other.html").0, "404");
        assert_eq!(ask("POST /").0, "501");
    }
}
