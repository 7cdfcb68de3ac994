use super::{Animation, Sheet, Sprite};
use crate::graphics::blit::BlitOptions;
use crate::graphics::pixel::Pixel;
use crate::graphics::surface::Surface;
use crate::value::geometry::{Point, Rect, Vec2};

/// A BOB's stage of life, for the game's own use: the engine never reads or changes it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BobState {
    /// Out of play.
    Dead,
    /// In play.
    #[default]
    Alive,
    /// On its way out.
    Dying,
}

/// What [`Bob::move_within`] does at the edge of its bounds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EdgeRule {
    /// Nothing: the BOB leaves.
    #[default]
    Pass,
    /// T3DLIB's bounce. The velocity is negated whenever the BOB is past an edge, and the position
    /// is left alone. So it overshoots, turns a pixel early at the right and bottom, and jitters
    /// for ever if placed well outside.
    Bounce,
    /// A plain bounce: the BOB is put back inside, and heads away from the edge that it crossed.
    Rebound,
    /// Once wholly outside, the BOB comes back at the opposite edge.
    Wrap,
}

/// A "blitter object": a sprite that moves and animates. Clones share their frames.
///
/// ```
/// use t3d_core::{Animation, Bob, Sheet, Sprite, Surface};
///
/// let sheet = Sheet::grid(Sprite::keyed(&Surface::from_text("123")?, 0), (1, 1))?;
/// let walk = Animation::new(&sheet, [2, 0])?;
/// let mut bob = Bob::new(sheet);
/// bob.ticks_per_frame = 6;
///
/// // Each tick:
/// bob.play(&walk);
/// bob.animate();
/// bob.pos.x += 1.5;
///
/// let mut screen = Surface::new((3, 1));
/// bob.draw(&mut screen);
/// assert_eq!(screen.to_text(), ".3.\n");
/// # Ok::<(), t3d_core::Error>(())
/// ```
#[derive(Clone)]
#[doc(alias("Create_BOB", "Clone_BOB"))]
pub struct Bob<P = u8> {
    /// The top left, or the frame's [origin](Sprite::with_origin) if it has one.
    ///
    /// As in T3DLIB it is drawn there rounded toward zero, and not down. So a camera that follows
    /// it into negative coordinates should follow [`bounds`](Self::bounds).
    #[doc(alias = "Set_Pos_BOB")]
    pub pos: Vec2,
    /// What [`move_within`](Self::move_within) adds to `pos`.
    #[doc(alias = "Set_Vel_BOB")]
    pub vel: Vec2,
    /// While false, it draws nothing.
    #[doc(alias("Hide_BOB", "Show_BOB"))]
    pub visible: bool,
    /// Whether it is drawn with left and right swapped.
    pub flip_x: bool,
    /// Whether it is drawn with top and bottom swapped.
    pub flip_y: bool,
    /// [`draw_all`](Self::draw_all) puts higher ones on top.
    pub priority: i32,
    /// Calls of [`animate`](Self::animate) for each frame, unless the animation is timed; 0 acts as 1.
    #[doc(alias = "Set_Anim_Speed_BOB")]
    pub ticks_per_frame: u32,
    /// What happens at the edge of its bounds.
    pub edge_rule: EdgeRule,
    /// Its stage of life.
    pub state: BobState,
    sheet: Sheet<P>,
    frame: usize,
    sequence: Sequence,
    ticks_shown: u32,
    /// Whether an animation began in this tick, so that this tick's `animate` must not count.
    is_starting: bool,
}

#[derive(Clone, Debug)]
enum Sequence {
    Still,
    AllFrames,
    List { animation: Animation, cursor: usize, done: bool },
}

impl<P: Pixel> Bob<P> {
    /// A visible BOB at rest at the origin, on frame 0 of a [`Sheet`] or a lone [`Sprite`]. Until
    /// told otherwise, [`animate`](Self::animate) cycles through all its frames, one a call.
    pub fn new(sheet: impl Into<Sheet<P>>) -> Self {
        Self {
            pos: Vec2::ZERO,
            vel: Vec2::ZERO,
            visible: true,
            flip_x: false,
            flip_y: false,
            priority: 0,
            ticks_per_frame: 0,
            edge_rule: EdgeRule::default(),
            state: BobState::default(),
            sheet: sheet.into(),
            frame: 0,
            sequence: Sequence::AllFrames,
            ticks_shown: 0,
            is_starting: false,
        }
    }

    /// Its frames.
    pub fn sheet(&self) -> &Sheet<P> {
        &self.sheet
    }

    /// The frame that shows.
    pub fn sprite(&self) -> &Sprite<P> {
        &self.sheet.frames()[self.frame]
    }

    /// The number of the frame that shows.
    pub fn frame(&self) -> usize {
        self.frame
    }

    /// Shows frame `index`. A number past the last wraps round, as a heading does.
    pub fn set_frame(&mut self, index: usize) {
        self.frame = index % self.sheet.frames().len();
    }

    /// The size of the frame that shows.
    pub fn size(&self) -> (i32, i32) {
        self.sprite().size()
    }

    /// Where it is drawn. [`Rect::overlaps`] on this is the exact sibling of [`collides`](Self::collides).
    pub fn bounds(&self) -> Rect {
        let (at, origin) = (self.pos.trunc(), self.origin());
        Rect::at((at.x.saturating_sub(origin.x), at.y.saturating_sub(origin.y)), self.size())
    }

    /// From the top left of the frame that shows, as flipped, to `pos`.
    fn origin(&self) -> Point {
        let (Some(origin), (w, h)) = (self.sprite().origin(), self.size()) else {
            return Point::ZERO;
        };
        Point::new(
            if self.flip_x { w.saturating_sub(origin.x) } else { origin.x },
            if self.flip_y { h.saturating_sub(origin.y) } else { origin.y },
        )
    }

    pub(crate) fn top_left(&self) -> Vec2 {
        self.pos - Vec2::from(self.origin())
    }

    /// The middle of the frame that shows.
    pub fn center(&self) -> Vec2 {
        self.top_left() + Vec2::from(Point::from(self.size())) / 2.0
    }

    /// Moves it so that its [`center`](Self::center) is at `center`.
    pub fn set_center(&mut self, center: impl Into<Vec2>) {
        self.pos = center.into()
            - (Vec2::from(Point::from(self.size())) / 2.0 - Vec2::from(self.origin()));
    }

    /// Starts `animation`, showing its first entry at once, unless it is the one already chosen.
    /// So it can be called every tick, before [`animate`](Self::animate), whose first call
    /// afterward does not count against that entry's time.
    pub fn play(&mut self, animation: &Animation) {
        if self.animation() != Some(animation) {
            self.restart(animation);
        }
    }

    /// Starts `animation`, showing its first entry at once, even if it is the one already chosen.
    pub fn restart(&mut self, animation: &Animation) {
        self.set_animation(animation);
        self.set_frame(animation.entries()[0].frame);
        (self.ticks_shown, self.is_starting) = (0, true);
    }

    /// Chooses `animation` as T3DLIB does. The old frame shows until the next step, which goes to
    /// entry 1, and calling this every tick stalls it. [`play`](Self::play) has neither quirk.
    #[doc(alias = "Set_Animation_BOB")]
    pub fn set_animation(&mut self, animation: &Animation) {
        self.sequence = Sequence::List { animation: animation.clone(), cursor: 0, done: false };
    }

    /// Makes [`animate`](Self::animate) cycle through all frames, from the one that shows.
    pub fn cycle_frames(&mut self) {
        self.sequence = Sequence::AllFrames;
    }

    /// Makes [`animate`](Self::animate) leave the frame as it is.
    pub fn stop(&mut self) {
        self.sequence = Sequence::Still;
    }

    /// The animation that is chosen, if one is.
    pub fn animation(&self) -> Option<&Animation> {
        match &self.sequence {
            Sequence::List { animation, .. } => Some(animation),
            _ => None,
        }
    }

    /// Whether a one-shot animation has shown its last entry for that entry's whole time.
    pub fn is_done(&self) -> bool {
        matches!(self.sequence, Sequence::List { done: true, .. })
    }

    /// Counts one tick, and steps to the next frame when this one has had its time.
    #[doc(alias = "Animate_BOB")]
    pub fn animate(&mut self) {
        if std::mem::take(&mut self.is_starting) {
            return;
        }
        let own_ticks = match &self.sequence {
            Sequence::Still => return,
            Sequence::AllFrames => None,
            Sequence::List { animation, cursor, .. } => animation.entries()[*cursor].ticks,
        };
        self.ticks_shown += 1;
        if self.ticks_shown < own_ticks.unwrap_or(self.ticks_per_frame) {
            return;
        }
        self.ticks_shown = 0;
        let mut next = self.frame + 1;
        if let Sequence::List { animation, cursor, done } = &mut self.sequence {
            let entries = animation.entries();
            *done = animation.is_one_shot() && *cursor + 1 == entries.len();
            if !*done {
                *cursor = (*cursor + 1) % entries.len();
            }
            next = entries[*cursor].frame;
        }
        self.set_frame(next);
    }

    /// Adds `vel` to `pos`, then applies its [`EdgeRule`] at the edges of `bounds`.
    #[doc(alias = "Move_BOB")]
    pub fn move_within(&mut self, bounds: impl Into<Rect>) {
        let (bounds, (w, h), rule) = (bounds.into(), self.size(), self.edge_rule);
        let origin = Vec2::from(self.origin());
        self.pos += self.vel;
        let axes = [
            (&mut self.pos.x, &mut self.vel.x, bounds.x, bounds.right(), w, origin.x),
            (&mut self.pos.y, &mut self.vel.y, bounds.y, bounds.bottom(), h, origin.y),
        ];
        for (pos, vel, low, end, size, origin) in axes {
            let (low, end, size) = (low as f32 + origin, end as f32 + origin, size as f32);
            let last = end - 1.0;
            match rule {
                EdgeRule::Wrap if *pos > last => *pos = low - size,
                EdgeRule::Wrap if *pos < low - size => *pos = last,
                EdgeRule::Bounce if *pos < low || *pos > last - size => *vel = -*vel,
                EdgeRule::Rebound if *pos < low => (*pos, *vel) = (low, vel.abs()),
                EdgeRule::Rebound if *pos > end - size => (*pos, *vel) = (end - size, -vel.abs()),
                _ => {}
            }
        }
    }

    /// Draws the frame that shows, if it is visible.
    #[doc(alias("Draw_BOB", "Draw_BOB16"))]
    #[inline]
    pub fn draw(&self, screen: &mut Surface<P>) {
        if self.flip_x || self.flip_y {
            self.draw_with(screen, BlitOptions::default());
        } else if self.visible {
            screen.blit(self.sprite(), self.pos.trunc());
        }
    }

    /// Draws with `options`, such as a [`size`](BlitOptions::size) to stretch to. A flip that the
    /// BOB has is added to them.
    #[doc(alias("Draw_Scaled_BOB", "Draw_Scaled_BOB16"))]
    pub fn draw_with(&self, screen: &mut Surface<P>, options: BlitOptions<'_, P>) {
        if self.visible {
            screen.blit_with(
                self.sprite(),
                self.pos.trunc(),
                options.flipped_again(self.flip_x, self.flip_y),
            );
        }
    }
}

impl<P> std::fmt::Debug for Bob<P> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = f.debug_struct("Bob");
        fields.field("pos", &self.pos).field("vel", &self.vel).field("frame", &self.frame);
        fields.field("visible", &self.visible).field("state", &self.state).finish_non_exhaustive()
    }
}
