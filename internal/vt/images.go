package vt

import (
	"image"
	"time"

	"boringterminal/internal/vt/graphics"
	"boringterminal/internal/vt/grid"
)

// imageScreen returns the current screen as package graphics names it, and its
// first line's number there. The alternate screen's lines never move.
func (t *Terminal) imageScreen() (graphics.Screen, int64) {
	if t.AlternateScreen() {
		return graphics.Alternate, 0
	}
	return graphics.Main, t.Top()
}

// apc carries out an application program command. Only kitty's graphics are known.
func (t *Terminal) apc(body []byte) {
	if len(body) == 0 || body[0] != 'G' {
		return
	}
	screen, top := t.imageScreen()
	ctx := graphics.Context{
		Screen: screen, Top: top, Cursor: grid.Pos{Line: top + int64(t.cursor.Y), Col: t.cursor.X},
		Cols: t.cols, Rows: t.rows, Cell: image.Pt(t.cellWidth, t.cellHeight),
	}
	if t.opts.Now != nil {
		ctx.Now = t.opts.Now()
	}
	result := t.images.Command(body[1:], ctx)
	t.replies = append(t.replies, result.Reply...)
	if result.Move {
		for range result.Down {
			t.index()
		}
		t.cursor.X, t.cursor.PendingWrap = clamp(result.Col, 0, t.cols-1), false
	}
}

// Sprites returns the images to draw over lines, which are numbered from
// first, and when an animation among them next changes, if one will.
func (t *Terminal) Sprites(first int64, lines []grid.Line, now time.Time) (sprites []graphics.Sprite, due time.Time) {
	screen, top := t.imageScreen()
	return t.images.Visible(graphics.View{
		Screen: screen, Top: first - t.Top() + top, Lines: lines,
		Cols: t.cols, Cell: image.Pt(t.cellWidth, t.cellHeight), Now: now,
	})
}

// ShedImages lets go of the images that Options.Images has revoked.
func (t *Terminal) ShedImages() { t.images.Shed() }

func (t *Terminal) clearImages() {
	screen, top := t.imageScreen()
	t.images.Clear(screen, top, top+int64(t.rows))
}
