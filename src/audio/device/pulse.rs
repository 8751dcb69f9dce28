//! PulseAudio's protocol, which PipeWire speaks too. It needs no library.

use super::{Link, buffer_samples};
use anyhow::{Context, Result, bail};
use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{self, Command, CommandReply};
use std::io::BufReader;
use std::os::unix::net::UnixStream;
use std::time::Duration;

const SAMPLE_RATE: u32 = 48_000;
const SAMPLE_BYTES: u32 = size_of::<f32>() as u32;
/// A server that asks for nothing for this long has hung or lost its device.
const PATIENCE: Duration = Duration::from_secs(5);

struct Server {
    socket: BufReader<UnixStream>,
    version: u16,
}

impl Server {
    fn connect() -> Result<Self> {
        let socket = UnixStream::connect(pulseaudio::socket_path_from_env().context("there is no sound server")?)?;
        socket.set_read_timeout(Some(PATIENCE))?;
        let mut server = Self { socket: BufReader::new(socket), version: protocol::MAX_VERSION };

        let cookie = pulseaudio::cookie_path_from_env().and_then(|path| std::fs::read(path).ok());
        // A server that needs no cookie still wants one of the usual length.
        let cookie = cookie.unwrap_or_else(|| vec![0; 256]);
        let greeting =
            protocol::AuthParams { version: server.version, supports_shm: false, supports_memfd: false, cookie };
        let welcome: protocol::AuthReply = server.ask(Command::Auth(greeting))?;
        server.version = server.version.min(welcome.version);
        let _: protocol::SetClientNameReply =
            server.ask(Command::SetClientName(named(protocol::Prop::ApplicationName)))?;
        Ok(server)
    }

    fn ask<Reply: CommandReply>(&mut self, command: Command) -> Result<Reply> {
        // Only one question is open at a time, so they need no numbers.
        protocol::write_command_message(self.socket.get_mut(), 0, &command, self.version)?;
        Ok(protocol::read_reply_message(&mut self.socket, self.version)?.1)
    }

    /// Waits until the server wants more, and gives how many bytes.
    fn next_request(&mut self) -> Result<u32> {
        loop {
            match protocol::read_command_message(&mut self.socket, self.version)?.1 {
                Command::Request(request) => return Ok(request.length),
                Command::PlaybackStreamKilled(_) => bail!("the device went away"),
                _ => {}
            }
        }
    }
}

fn named(property: protocol::Prop) -> protocol::Props {
    let mut properties = protocol::Props::new();
    properties.set(property, c"deltaship");
    properties
}

pub fn play(link: &mut Link) -> Result<()> {
    let mut server = Server::connect()?;
    let wish = protocol::PlaybackStreamParams {
        sample_spec: protocol::SampleSpec {
            format: protocol::SampleFormat::Float32Le,
            channels: 1,
            sample_rate: SAMPLE_RATE,
        },
        channel_map: protocol::ChannelMap::mono(),
        buffer_attr: BufferAttr { target_length: buffer_samples(SAMPLE_RATE) * SAMPLE_BYTES, ..BufferAttr::default() },
        // The length is then that of the whole way to the device, and not only of our part.
        flags: StreamFlags { adjust_latency: true, ..StreamFlags::default() },
        props: named(protocol::Prop::MediaName),
        ..Default::default()
    };
    let stream: protocol::CreatePlaybackStreamReply = server.ask(Command::CreatePlaybackStream(wish))?;
    log::info!("sound through PulseAudio");

    let (mut mixer, mut wanted_bytes) = (link.mixer(SAMPLE_RATE), stream.requested_bytes);
    // A second is the most that is sent at once.
    let mut buffer = vec![0.0; SAMPLE_RATE as usize];
    let mut bytes = Vec::with_capacity(size_of_val(buffer.as_slice()));
    while !mixer.may_sleep() {
        let samples = &mut buffer[..(wanted_bytes / SAMPLE_BYTES).min(SAMPLE_RATE) as usize];
        mixer.render(samples, 1);
        bytes.clear();
        bytes.extend(samples.iter().flat_map(|sample| sample.to_le_bytes()));
        if !bytes.is_empty() {
            protocol::write_memblock(server.socket.get_mut(), stream.channel, &bytes, 0)?;
        }
        wanted_bytes = server.next_request()?;
    }
    Ok(())
}
