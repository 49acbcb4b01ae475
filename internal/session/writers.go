package session

// A writerWatch follows the process groups that wrote status reports, whose records end with them.
type writerWatch struct {
	core    *core
	process *process
	mail    *mailbox // its waiter wakes the loop when the watched group ends

	watched int
}

// attributeReports tells the tracker which process group wrote the reports just parsed.
// One ioctl for a batch is as near to the moment as a terminal can get.
func (w *writerWatch) attributeReports() {
	w.core.reported = false
	group := w.process.child.Foreground()
	if group == w.process.child.PID() {
		group = 0
	}
	w.core.tracker.WrittenBy(group)
	if group != 0 {
		w.watchExit(group)
	}
}

// ended drops the records of process groups that have ended.
func (w *writerWatch) ended(groups []int) {
	if len(groups) == 0 {
		return
	}
	for _, group := range groups {
		w.core.tracker.WriterEnded(group)
	}
	w.watchExit(0)
	if writers := w.core.tracker.Writers(); len(writers) > 0 {
		w.watchExit(writers[len(writers)-1])
	}
}

func (w *writerWatch) watchExit(group int) {
	if group != w.watched {
		w.watched = group
		w.mail.waiter.WatchExit(group)
	}
}
