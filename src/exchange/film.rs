//! Writes a film, frame by frame: a GIF, a video through `ffmpeg`, or a folder of pictures.

use crate::output::{self, cannot_write};
use anyhow::{Context, Result, bail, ensure};
use image::codecs::gif::{GifEncoder, Repeat};
use image::{Delay, DynamicImage, Frame, RgbaImage};
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use tempfile::TempDir;

pub const NO_FFMPEG: &str = "a video needs ffmpeg, which is not on the path. A GIF needs nothing";
/// A GIF counts its time in these.
const GIF_TICKS_A_SECOND: u32 = 100;
/// From 1, which finds the best colours, to 30, which is the quickest.
const GIF_SPEED: i32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Gif,
    Video,
    Pictures,
}

impl Format {
    /// A path with no ending is a folder, and so is one that already is.
    pub fn of(path: &Path) -> Result<Self> {
        let ending = path
            .extension()
            .map(|ending| ending.to_string_lossy().to_lowercase());
        let names_a_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        match ending.as_deref() {
            _ if path.is_dir() || names_a_folder => Ok(Self::Pictures),
            Some("gif") => Ok(Self::Gif),
            Some("mp4") => Ok(Self::Video),
            None => Ok(Self::Pictures),
            Some(_) => bail!("expected a .gif, an .mp4, or a folder for numbered pictures"),
        }
    }

    pub fn frames_a_second(self) -> u32 {
        match self {
            Self::Gif => 20,
            Self::Video | Self::Pictures => 30,
        }
    }
}

#[cfg(not(windows))]
fn ffmpeg() -> Command {
    Command::new("ffmpeg")
}

/// Without a console window of its own.
#[cfg(windows)]
fn ffmpeg() -> Command {
    use std::os::windows::process::CommandExt;
    const CREATE_NO_WINDOW: u32 = 0x0800_0000;

    let mut command = Command::new("ffmpeg");
    command.creation_flags(CREATE_NO_WINDOW);
    command
}

pub fn has_ffmpeg() -> bool {
    ffmpeg().arg("-version").output().is_ok()
}

enum Sink {
    Gif(GifEncoder<File>),
    Video(Ffmpeg),
    Pictures,
}

/// A film that is being made. It is written aside, so its file is never half done.
pub struct Reel {
    path: PathBuf,
    sink: Sink,
    /// Holds the draft, and is removed after the sink has let go of that.
    aside: TempDir,
    frames: u32,
    frames_a_second: u32,
}

const DRAFT: &str = "film";

impl Reel {
    pub fn new(path: &Path, format: Format, size: [u32; 2], frames_a_second: u32) -> Result<Self> {
        let aside = tempfile::tempdir().context("cannot make a folder for the film")?;
        let draft = aside.path().join(DRAFT);
        let sink = match format {
            Format::Gif => {
                ensure!(
                    GIF_TICKS_A_SECOND.is_multiple_of(frames_a_second),
                    "a GIF can have 1, 2, 4, 5, 10, 20, 25 or 50 frames a second"
                );
                output::check(path)?;
                let mut gif = GifEncoder::new_with_speed(File::create(draft)?, GIF_SPEED);
                gif.set_repeat(Repeat::Infinite)?;
                Sink::Gif(gif)
            }
            Format::Video => {
                let ffmpeg = Ffmpeg::start(&draft, size, frames_a_second)?;
                output::check(path)?;
                Sink::Video(ffmpeg)
            }
            Format::Pictures => {
                let first = picture_path(path, 1);
                ensure!(
                    !first.exists(),
                    "{} holds a film already; choose another folder",
                    path.display()
                );
                output::check(&first)?;
                Sink::Pictures
            }
        };
        Ok(Self {
            path: path.to_owned(),
            sink,
            aside,
            frames: 0,
            frames_a_second,
        })
    }

    pub fn add(&mut self, picture: RgbaImage) -> Result<()> {
        self.frames += 1;
        let opaque = DynamicImage::from(DynamicImage::from(picture).into_rgb8());
        match &mut self.sink {
            Sink::Gif(gif) => {
                let delay = Delay::from_numer_denom_ms(1000, self.frames_a_second);
                Ok(gif.encode_frame(Frame::from_parts(opaque.into_rgba8(), 0, 0, delay))?)
            }
            Sink::Video(ffmpeg) => ffmpeg.add(opaque.as_bytes()),
            Sink::Pictures => {
                let mut png = std::io::Cursor::new(Vec::new());
                opaque.write_to(&mut png, image::ImageFormat::Png)?;
                output::write(&picture_path(&self.path, self.frames), png.get_ref())
            }
        }
    }

    pub fn finish(self) -> Result<()> {
        ensure!(self.frames > 0, "it ended before its first picture");
        match self.sink {
            Sink::Gif(gif) => drop(gif),
            Sink::Video(mut ffmpeg) => ffmpeg.finish()?,
            Sink::Pictures => return Ok(()),
        }
        let copy = || {
            let mut file = output::stage(&self.path)?;
            std::io::copy(&mut File::open(self.aside.path().join(DRAFT))?, &mut file)?;
            file.commit()
        };
        copy().with_context(|| cannot_write(&self.path))
    }
}

fn picture_path(folder: &Path, number: u32) -> PathBuf {
    folder.join(format!("{number:05}.png"))
}

/// It is ended if it is dropped.
struct Ffmpeg {
    child: Child,
    log: PathBuf,
}

impl Ffmpeg {
    fn start(out: &Path, [width, height]: [u32; 2], frames_a_second: u32) -> Result<Self> {
        /// Players need even sides, and colour in this form.
        const FOR_ANY_PLAYER: &str =
            "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2 -pix_fmt yuv420p -crf 20 -movflags +faststart";

        let log = out.with_extension("log");
        let input = format!(
            "-f rawvideo -pixel_format rgb24 -video_size {width}x{height} -framerate {frames_a_second} -i -"
        );
        let child = ffmpeg()
            .args(["-loglevel", "error"])
            .args(input.split(' ').chain(FOR_ANY_PLAYER.split(' ')))
            .args(["-f", "mp4"])
            .arg(out)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(File::create(&log)?)
            .spawn();
        match child {
            Ok(child) => Ok(Self { child, log }),
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => bail!(NO_FFMPEG),
            Err(error) => Err(error).context("cannot start ffmpeg"),
        }
    }

    fn add(&mut self, pixels: &[u8]) -> Result<()> {
        let input = self.child.stdin.as_mut().context("ffmpeg has ended")?;
        if input.write_all(pixels).is_err() {
            self.finish()?;
            bail!("ffmpeg stopped reading");
        }
        Ok(())
    }

    fn finish(&mut self) -> Result<()> {
        let status = self.child.wait()?;
        ensure!(
            status.success(),
            "ffmpeg failed: {}",
            std::fs::read_to_string(&self.log)?.trim()
        );
        Ok(())
    }
}

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
