package hosts

import (
	"errors"
	"image"
	"slices"
	"sync"
	"time"

	"boringterminal/internal/view"
	"boringterminal/internal/wire"
)

// overtakeTime is how long pixels that have overtaken their frame wait for it.
const overtakeTime = 250 * time.Millisecond

// In place of an image a picture holds one of these, which the host's frames drop as they would the image.
var awaitedMark, givenMark = image.NewNRGBA(image.Rect(0, 0, 1, 1)), image.NewNRGBA(image.Rect(0, 0, 1, 1))

// A picture is a copy of what a viewer has been given, but for the pixels.
type picture struct {
	mu     sync.Mutex
	screen *view.Screen // nil until the first frame
}

func (p *picture) apply(frame wire.Frame) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if frame.First {
		p.screen = &view.Screen{}
	}
	if p.screen == nil {
		return errors.New("a change to no picture")
	}
	for _, m := range frame.Images {
		p.screen.AddImage(m.Key, givenMark)
	}
	return p.screen.Apply(frame.Data)
}

// delivered says that the viewer has the last frame, and so can take the pixels that it lacks.
func (p *picture) delivered() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, sprite := range p.screen.Sprites {
		if p.screen.Image(sprite.Key) == nil {
			p.screen.AddImage(sprite.Key, awaitedMark)
		}
	}
}

// awaited returns those of the images that a frame has asked for, and none has since dropped.
func (p *picture) awaited(images []view.Image) (wanted []view.Image) {
	for deadline := time.Now().Add(overtakeTime); ; time.Sleep(5 * time.Millisecond) {
		p.mu.Lock()
		images = slices.DeleteFunc(images, func(m view.Image) bool {
			if p.screen == nil || p.screen.Image(m.Key) != awaitedMark {
				return false
			}
			p.screen.AddImage(m.Key, givenMark)
			wanted = append(wanted, m)
			return true
		})
		p.mu.Unlock()
		if len(images) == 0 || time.Now().After(deadline) {
			return wanted
		}
	}
}

func (p *picture) whole() []byte {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.screen == nil {
		return nil
	}
	return p.screen.Whole()
}
