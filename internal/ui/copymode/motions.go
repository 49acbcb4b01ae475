package copymode

import (
	"boringterminal/internal/input"
	"boringterminal/internal/view"
)

var viMotions = map[rune]view.Motion{
	'h': view.Left, 'j': view.Down, 'k': view.Up, 'l': view.Right,
	'w': view.NextWord, 'b': view.PreviousWord, 'e': view.WordEnd,
	'W': view.NextBigWord, 'B': view.PreviousBigWord, 'E': view.BigWordEnd,
	'0': view.LineStart, '^': view.FirstText, '_': view.FirstText, '$': view.LineEnd,
	'G': view.Bottom, 'H': view.ViewTop, 'M': view.ViewMiddle, 'L': view.ViewBottom,
	'{': view.PreviousParagraph, '}': view.NextParagraph, '[': view.PreviousPrompt, ']': view.NextPrompt,
	'o': view.OtherEnd,

	control('b'): view.PageUp, control('f'): view.PageDown,
	control('u'): view.HalfPageUp, control('d'): view.HalfPageDown,
}

// keyMotions gives a key's motion alone, and with Ctrl or Alt.
var keyMotions = map[input.Code][2]view.Motion{
	input.KeyLeft:     {view.Left, view.PreviousWord},
	input.KeyRight:    {view.Right, view.WordEnd},
	input.KeyUp:       {view.Up, view.PreviousParagraph},
	input.KeyDown:     {view.Down, view.NextParagraph},
	input.KeyHome:     {view.LineStart, view.Top},
	input.KeyEnd:      {view.LineEnd, view.Bottom},
	input.KeyPageUp:   {view.PageUp, view.PageUp},
	input.KeyPageDown: {view.PageDown, view.PageDown},
}

var wordEnds = map[view.Motion]view.Motion{view.NextWord: view.WordEnd, view.NextBigWord: view.BigWordEnd}

// motionOf returns the motion for a key that types c, after a count and perhaps the first key of a command.
func motionOf(k input.Key, c rune, count int, first rune) (view.Motion, bool) {
	motions, named := keyMotions[k.Code]
	switch {
	case named && k.Mods&(input.Ctrl|input.Alt) != 0:
		return motions[1], true
	case named:
		return motions[0], true
	case c == 'g' && first == 'g':
		return view.Top, true
	case c == '0' && count > 0:
		return "", false
	}
	motion, ok := viMotions[c]
	return motion, ok
}
