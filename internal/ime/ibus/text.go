package ibus

import "github.com/godbus/dbus/v5"

// A Preedit is text being composed. Offsets count characters and are unchecked.
type Preedit struct {
	Text   string
	Cursor int
	// Start and End bound the highlighted clause.
	Start, End int
}

// backgroundAttribute is how engines mark the clause being converted.
const backgroundAttribute = 3

// Each serialised IBus object begins with its type's name and attachments.
type (
	wireText struct {
		Name        string
		Attachments map[string]dbus.Variant
		Text        string
		Attributes  dbus.Variant
	}
	wireAttributes struct {
		Name        string
		Attachments map[string]dbus.Variant
		List        []dbus.Variant
	}
	wireAttribute struct {
		Name                    string
		Attachments             map[string]dbus.Variant
		Type, Value, Start, End uint32
	}
)

// decodeText reads an IBusText, keeping whatever is well formed.
func decodeText(v dbus.Variant) Preedit {
	var text wireText
	if v.Store(&text) != nil {
		return Preedit{}
	}
	p := Preedit{Text: text.Text}
	var attributes wireAttributes
	if text.Attributes.Store(&attributes) != nil {
		return p
	}
	for _, v := range attributes.List {
		var a wireAttribute
		if v.Store(&a) == nil && a.Type == backgroundAttribute {
			p.Start, p.End = int(a.Start), int(a.End)
		}
	}
	return p
}
