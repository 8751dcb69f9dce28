//! The same loop with no window: a ball in a terminal, at 60 frames a second or the rate you give.
//!
//!     cargo run --example terminal [20]
//!
//! Each arrow press moves the ball one cell. Q or Ctrl-C quits. `!` panics on purpose, to show
//! that the terminal is restored even then.

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use crossterm::style::Print;
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, queue};
use deltaship::time::{Pacer, Rate};
use std::error::Error;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

#[derive(Default)]
struct Ball {
    column: u16,
    row: u16,
}

fn main() -> Result<(), Box<dyn Error>> {
    let fps = std::env::args().nth(1).map_or(Some(60.0), |text| text.parse().ok());
    let rate = fps
        .filter(|fps| (1.0..=1000.0).contains(fps))
        .and_then(Rate::new)
        .ok_or("the rate is from 1 to 1000, such as 20")?;

    // Raw mode: keys arrive at once and are not echoed, and Ctrl-C is a key like any other.
    terminal::enable_raw_mode()?;
    // The hook runs before the panic's message is printed, so the message stays on the screen.
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        restore().ok();
        report(panic);
    }));
    let played = execute!(io::stdout(), EnterAlternateScreen, cursor::Hide).and_then(|()| play(rate));
    Ok(played.and(restore())?)
}

fn restore() -> io::Result<()> {
    terminal::disable_raw_mode().and(execute!(io::stdout(), cursor::Show, LeaveAlternateScreen))
}

fn play(rate: Rate) -> io::Result<()> {
    let (mut ball, mut pacer, origin) = (Ball::default(), Pacer::new(rate), Instant::now());
    for frame in 0u64.. {
        let started = origin.elapsed();
        let (columns, rows) = terminal::size()?;

        // Every key that is waiting, and no waiting for more.
        while event::poll(Duration::ZERO)? {
            if let Event::Key(key) = event::read()?
                && !key.is_release()
                && press(&mut ball, key).is_break()
            {
                return Ok(());
            }
            // After each key, so that a press against an edge is not owed later.
            ball.column = ball.column.min(columns.saturating_sub(1));
            ball.row = ball.row.min(rows.saturating_sub(1));
        }

        let status = format!("frame {frame} at {} fps: arrows move, Q quits", rate.hz());
        draw(&ball, &status[..status.len().min(columns.saturating_sub(1).into())], rows)?;

        // A deadline, not a length of sleep: oversleeping this frame shortens the next wait.
        std::thread::sleep(pacer.next_start(started, origin.elapsed()).saturating_sub(origin.elapsed()));
    }
    Ok(())
}

fn press(ball: &mut Ball, key: KeyEvent) -> ControlFlow<()> {
    match key.code {
        KeyCode::Left => ball.column = ball.column.saturating_sub(1),
        KeyCode::Right => ball.column += 1,
        KeyCode::Up => ball.row = ball.row.saturating_sub(1),
        KeyCode::Down => ball.row += 1,
        KeyCode::Char('q' | 'Q') => return ControlFlow::Break(()),
        KeyCode::Char('c') if key.modifiers.contains(KeyModifiers::CONTROL) => return ControlFlow::Break(()),
        KeyCode::Char('!') => panic!("on purpose"),
        _ => {}
    }
    ControlFlow::Continue(())
}

/// The whole frame goes out in one write, so that it does not flicker.
fn draw(ball: &Ball, status: &str, rows: u16) -> io::Result<()> {
    let mut frame = Vec::new();
    queue!(frame, Clear(ClearType::All), cursor::MoveTo(0, rows.saturating_sub(1)), Print(status))?;
    queue!(frame, cursor::MoveTo(ball.column, ball.row), Print('O'))?;
    io::stdout().write_all(&frame)?;
    io::stdout().flush()
}
