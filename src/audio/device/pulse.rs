//! PulseAudio's protocol, which PipeWire speaks too. It needs no library.

use super::{Link, Mixer, buffer_samples};
use anyhow::{Context, Result, bail};
use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{self, Command, CommandReply};
use std::io::{BufReader, Read};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::time::{Duration, UNIX_EPOCH};

const SAMPLE_RATE: u32 = 48_000;
const CHANNELS: usize = 2;
/// Of one sample on all channels.
const SAMPLE_BYTES: u32 = (CHANNELS * size_of::<f32>()) as u32;
/// The latency changes when the player moves to another device. It is asked for about twice a second.
const REQUESTS_BETWEEN_QUESTIONS: u32 = 64;
/// A server that asks for nothing for this long has hung or lost its device.
const PATIENCE: Duration = Duration::from_secs(5);

struct Server {
    socket: BufReader<UnixStream>,
    version: u16,
    /// The last message that was read.
    message: Vec<u8>,
}

impl Server {
    fn connect() -> Result<Self> {
        let socket = UnixStream::connect(socket_path().context("there is no sound server")?)?;
        socket.set_read_timeout(Some(PATIENCE))?;
        let mut server = Self { socket: BufReader::new(socket), version: protocol::MAX_VERSION, message: Vec::new() };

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

    /// The answer comes among the server's requests, so nothing waits for it.
    fn ask_for_latency(&mut self, channel: u32) -> Result<()> {
        // The server only sends the time back.
        let question = Command::GetPlaybackLatency(protocol::LatencyParams { channel, now: UNIX_EPOCH });
        Ok(protocol::write_command_message(self.socket.get_mut(), 0, &question, self.version)?)
    }

    /// Waits until the server wants more, and gives how many bytes. Meanwhile it tells `mixer` of the latency.
    fn next_request(&mut self, mixer: &mut Mixer) -> Result<u32> {
        loop {
            self.read_message()?;
            match protocol::read_command_message(&mut self.message.as_slice(), self.version)?.1 {
                Command::Request(request) => return Ok(request.length),
                Command::PlaybackStreamKilled(_) => bail!("the device went away"),
                Command::Reply => {
                    let (_, answer) = protocol::read_reply_message(&mut self.message.as_slice(), self.version)?;
                    mixer.set_device_latency(latency_of(answer));
                }
                _ => {}
            }
        }
    }

    /// A message is kept whole, since only its start tells how the rest is to be read.
    fn read_message(&mut self) -> Result<()> {
        self.message.resize(protocol::DESCRIPTOR_SIZE, 0);
        self.socket.read_exact(&mut self.message)?;
        let length = protocol::read_descriptor(&mut self.message.as_slice())?.length;
        self.socket.by_ref().take(length.into()).read_to_end(&mut self.message)?;
        Ok(())
    }
}

/// The pulseaudio crate looks for `pulse/native` in `PULSE_RUNTIME_PATH`, where servers put `native`.
fn socket_path() -> Option<PathBuf> {
    let folder = std::env::var_os("PULSE_RUNTIME_PATH").filter(|_| std::env::var_os("PULSE_SERVER").is_none());
    folder.map(|folder| PathBuf::from(folder).join("native")).or_else(pulseaudio::socket_path_from_env)
}

/// What waits in the server, and what the device takes after that.
fn latency_of(answer: protocol::PlaybackLatency) -> Duration {
    let waiting_bytes = answer.write_offset.saturating_sub(answer.read_offset).max(0) as u64;
    Duration::from_secs(waiting_bytes) / (SAMPLE_BYTES * SAMPLE_RATE) + Duration::from_micros(answer.sink_usec)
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
            channels: CHANNELS as u8,
            sample_rate: SAMPLE_RATE,
        },
        channel_map: protocol::ChannelMap::stereo(),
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
    let mut buffer = vec![0.0; CHANNELS * SAMPLE_RATE as usize];
    let mut bytes = Vec::with_capacity(size_of_val(buffer.as_slice()));
    let mut requests: u32 = 0;
    while !mixer.may_sleep() {
        // Asked before more is written, the answer is about the first sample of that.
        if requests % REQUESTS_BETWEEN_QUESTIONS == 4 {
            server.ask_for_latency(stream.channel)?;
        }
        requests = requests.wrapping_add(1);
        let samples = &mut buffer[..CHANNELS * (wanted_bytes / SAMPLE_BYTES).min(SAMPLE_RATE) as usize];
        mixer.render(samples, CHANNELS);
        bytes.clear();
        bytes.extend(samples.iter().flat_map(|sample| sample.to_le_bytes()));
        if !bytes.is_empty() {
            protocol::write_memblock(server.socket.get_mut(), stream.channel, &bytes, 0)?;
        }
        wanted_bytes = server.next_request(&mut mixer)?;
    }
    Ok(())
}
