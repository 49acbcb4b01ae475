package vt

import (
	"boringterminal/internal/vt/grid"
	"boringterminal/internal/vt/parser"
	"boringterminal/internal/vt/sgr"
)

// csi carries out a control sequence. Those it does not know do nothing.
func (t *Terminal) csi(s *parser.Sequence) {
	switch plain := s.Private|s.Intermediate == 0; {
	case plain && s.Final == 'm':
		sgr.Apply(s, &t.cursor.Pen.Style)
	case s.HasSubparams():
	case plain:
		t.plainCSI(s)
	default:
		t.extendedCSI(s)
	}
}

func (t *Terminal) plainCSI(s *parser.Sequence) {
	n, which := s.Param(0, 1), s.Param(0, 0) // the first parameter as a count and as a choice
	switch s.Final {
	case '@': // ICH
		t.insertChars(n)
	case 'A': // CUU
		t.moveUp(n)
	case 'B': // CUD
		t.moveDown(n)
	case 'C': // CUF
		t.moveRight(n)
	case 'D': // CUB
		t.moveLeft(n)
	case 'E': // CNL
		t.moveDown(n)
		t.carriageReturn()
	case 'F': // CPL
		t.moveUp(n)
		t.carriageReturn()
	case 'G', '`': // CHA, HPA
		row, _ := t.position()
		t.moveTo(row, n-1)
	case 'H', 'f': // CUP, HVP
		t.moveTo(n-1, s.Param(1, 1)-1)
	case 'I': // CHT
		t.tab(n)
	case 'J': // ED
		t.eraseDisplay(which, false)
	case 'K': // EL
		t.eraseLine(which, false)
	case 'L': // IL
		t.insertLines(n)
	case 'M': // DL
		t.insertLines(-n)
	case 'P': // DCH
		t.insertChars(-n)
	case 'S': // SU
		t.scrollUp(n)
	case 'T': // SD; with more parameters it is xterm's highlight tracking
		if len(s.Params()) == 1 {
			t.shiftRows(t.margins, n)
		}
	case 'X': // ECH
		t.eraseChars(n)
	case 'Z': // CBT
		t.backTab(n)
	case 'a': // HPR
		row, col := t.position()
		t.moveTo(row, col+n)
	case 'b': // REP
		t.repeat(n)
	case 'c': // DA1
		t.identify(which, primaryAttributes)
	case 'd': // VPA
		_, col := t.position()
		t.moveTo(n-1, col)
	case 'e': // VPR
		row, col := t.position()
		t.moveTo(row+n, col)
	case 'g': // TBC
		t.clearTabs(which)
	case 'h', 'l': // SM, RM
		for _, number := range s.Params() {
			t.modes.set(ansiModes[number], s.Final == 'h')
		}
	case 'n': // DSR
		t.reportStatus(which)
	case 'r': // DECSTBM
		t.setMargins(&t.margins.Top, &t.margins.Bottom, n, min(s.Param(1, t.rows), t.rows))
	case 's': // DECSLRM, or else SCOSC
		if t.modes.has(sideMargins) {
			t.setMargins(&t.margins.Left, &t.margins.Right, n, min(s.Param(1, t.cols), t.cols))
		} else {
			t.saveCursor()
		}
	case 't': // XTWINOPS
		t.windowOp(s)
	case 'u': // SCORC
		t.restoreCursor()
	}
}

// extendedCSI takes the sequences that have a private marker or an intermediate.
func (t *Terminal) extendedCSI(s *parser.Sequence) {
	name := make([]byte, 0, 3)
	for _, b := range [...]byte{s.Private, s.Intermediate, s.Final} {
		if b != 0 {
			name = append(name, b)
		}
	}
	n, which := s.Param(0, 1), s.Param(0, 0)
	switch string(name) {
	case "?h", "?l": // DECSET, DECRST
		for _, number := range s.Params() {
			t.setMode(number, s.Final == 'h')
		}
	case "?s": // XTSAVE
		for _, number := range s.Params() {
			t.saveMode(number)
		}
	case "?r": // XTRESTORE
		for _, number := range s.Params() {
			t.restoreMode(number)
		}
	case "$p", "?$p": // DECRQM
		t.reportMode(uint16(which), s.Private != 0)
	case "?J": // DECSED
		t.eraseDisplay(which, true)
	case "?K": // DECSEL
		t.eraseLine(which, true)
	case "?W": // DECST8C
		if which == 5 {
			t.tabs = t.tabs[:0]
			t.resizeTabs()
		}
	case "?n": // DEC's DSR
		t.reportDECStatus(s)
	case ">c": // DA2
		t.identify(which, secondaryAttributes)
	case "=c": // DA3
		t.identify(which, tertiaryAttributes)
	case ">q": // XTVERSION
		t.identify(which, "\x1bP>|boringterminal "+t.opts.Version+"\x1b\\")
	case "?u", ">u", "<u", "=u":
		t.kittyKeyboard(s)
	case ">m", ">n": // XTMODKEYS
		t.modifyKeys(s)
	case "?m": // XTQMODKEYS
		for _, resource := range s.Params() {
			t.reportModifyKeys(resource)
		}
	case " @": // SL
		t.shiftColumns(t.margins.Left, -n)
	case " A": // SR
		t.shiftColumns(t.margins.Left, n)
	case " q": // DECSCUSR
		if which <= 6 {
			t.cursorStyle = which
		}
	case "!p": // DECSTR
		t.softReset()
	case `"p`: // DECSCL
		if 61 <= which && which <= 65 {
			t.softReset()
			t.level = min(which-60, 4)
		}
	case `"q`: // DECSCA
		t.cursor.Pen.Attrs &^= grid.Protected
		if which == 1 {
			t.cursor.Pen.Attrs |= grid.Protected
		}
	case "$r", "$t": // DECCARA, DECRARA
		t.restyleArea(s, s.Final == 't')
	case "$v": // DECCRA
		t.copyArea(s)
	case "$x": // DECFRA
		t.fillArea(rune(which), t.area(s, 1), t.cursor.Pen.Style)
	case "$z": // DECERA
		t.eraseArea(t.area(s, 0), 0)
	case "${": // DECSERA
		t.eraseArea(t.area(s, 0), grid.Protected)
	case "'}": // DECIC
		t.insertColumns(n)
	case "'~": // DECDC
		t.insertColumns(-n)
	case "*x": // DECSACE
		t.boxExtent = which == 2
	case "*y": // DECRQCRA
		t.reportChecksum(s)
	}
}
