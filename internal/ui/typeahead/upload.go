package typeahead

import (
	"context"
	"fmt"
	"strings"
	"time"

	"boringterminal/internal/kit"
)

// UploadStall is how long an upload may make no progress. It is longer than a dead link takes to be noticed.
const UploadStall = 20 * time.Second

// upload copies files to a session's host, and then Pastes their paths there. What is typed meanwhile
// waits, and is dropped if the upload fails, since it was about the files.
func (r *Router) upload(p paste, host string, paths []string) {
	ahead, typed := &r.ahead, p.Events
	ctx, cancel := context.WithCancel(context.Background())
	p.queue = ahead.Hold(p.Dest, time.Now(), UploadStall)
	p.Events, p.Cancel = typed, cancel
	describe := func(name string, percent int) {
		p.Doing = fmt.Sprintf("Copying %s to %s: %d%%", kit.Brief(name), kit.Brief(host), percent)
		p.Extend(time.Now().Add(UploadStall))
	}
	describe(paths[0][strings.LastIndexByte(paths[0], '/')+1:], 0)
	h, post := r.roster.Host(host), r.roster.Post
	go func() {
		defer cancel()
		far, err := h.Send(ctx, paths, func(name string, percent int) { post(func() { describe(name, percent) }) })
		post(func() {
			switch {
			case !ahead.Release(p.queue):
			case err != nil:
				r.roster.Notices.Report(err)
				r.discard(p.Events)
			default:
				p.text = quoted(far)
				r.paste(p)
			}
		})
	}()
}
