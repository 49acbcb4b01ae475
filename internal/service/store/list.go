package store

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"unicode/utf8"

	"boringterminal/internal/wire"
)

// A List is the sessions in sidebar order, with their groups and splits. It holds no environment.
type List struct {
	NextID   uint64  `json:"next_id"`
	Sessions []Entry `json:"sessions"`
	// Layout is absent from the first release's, which has groups and pairs in Windows.
	Layout json.RawMessage `json:"arrangement,omitempty"`
	// Hosts are the other machines and their sessions, and Order places their rows among Sessions.
	Hosts json.RawMessage `json:"hosts,omitempty"`
	Order []wire.ID       `json:"order,omitempty"`
	// WithoutText says that the config kept screens off the disk.
	WithoutText bool `json:"without_text,omitempty"`
	// Windows is what the windows keep: their selections and geometry.
	Windows []byte `json:"layout,omitempty"`
}

// An Entry is one session.
type Entry struct {
	ID   uint64 `json:"id"`
	Name string `json:"name,omitempty"`
	Cwd  Path   `json:"cwd"`
	Cols int    `json:"cols"`
	Rows int    `json:"rows"`
	// Memory is its title, its unseen reason and its command, which may hold a secret.
	Memory json.RawMessage `json:"memory,omitempty"`
}

// A Path is a file name, which need not be UTF-8. In JSON it is a string, or else {"bytes": base64}.
type Path string

type rawPath struct {
	Bytes []byte `json:"bytes"`
}

// MarshalJSON implements json.Marshaler.
func (p Path) MarshalJSON() ([]byte, error) {
	if utf8.ValidString(string(p)) {
		return json.Marshal(string(p))
	}
	return json.Marshal(rawPath{[]byte(p)})
}

// UnmarshalJSON implements json.Unmarshaler.
func (p *Path) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, (*string)(p)) == nil {
		return nil
	}
	var raw rawPath
	err := json.Unmarshal(data, &raw)
	*p = Path(raw.Bytes)
	return err
}

type versioned struct {
	Format int `json:"format"`
}

// maxID keeps ids exact in every language's JSON numbers.
const maxID = 1 << 53

func encodeList(list List) ([]byte, error) {
	data, err := json.MarshalIndent(struct {
		versioned
		List
	}{versioned{Format}, list}, "", "  ")
	return append(data, '\n'), err
}

func decodeList(data []byte) (List, error) {
	// The version comes first and alone, since a newer format may give the other fields other types.
	var header versioned
	if err := json.Unmarshal(data, &header); err != nil {
		return List{}, err
	}
	if err := checkFormat(header.Format); err != nil {
		return List{}, err
	}
	var list List
	if err := json.Unmarshal(data, &list); err != nil {
		return List{}, err
	}
	if list.NextID > maxID {
		return List{}, fmt.Errorf("the next id, %d, is out of range", list.NextID)
	}
	seen := map[uint64]bool{}
	for _, entry := range list.Sessions {
		if entry.ID == 0 || entry.ID >= maxID || seen[entry.ID] {
			return List{}, fmt.Errorf("session id %d is repeated or out of range", entry.ID)
		}
		seen[entry.ID] = true
		list.NextID = max(list.NextID, entry.ID+1)
	}
	return list, nil
}

// LoadList returns the saved list, which is empty if there is none. After an error it is empty too,
// and the file has been set aside with the scrollback that belongs to it.
func (s *Store) LoadList() (List, error) {
	path := filepath.Join(s.dir, listName)
	data, err := os.ReadFile(path)
	if missing(err) {
		return List{}, nil
	}
	var list List
	if err == nil {
		list, err = decodeList(data)
	}
	if err != nil {
		return List{}, s.SetListAside(err)
	}
	return list, nil
}

// SetListAside keeps a list that cannot be used, and its scrollback, under other names.
// It returns the report of that.
func (s *Store) SetListAside(cause error) error {
	suffix, report := s.setAside(filepath.Join(s.dir, listName), cause)
	scrollback := filepath.Join(s.dir, scrollbackDir)
	if err := os.Rename(scrollback, scrollback+suffix); err != nil && !missing(err) {
		s.stuck[scrollback] = report
	}
	return report
}

// SaveList replaces the saved list.
func (s *Store) SaveList(list List) error {
	data, err := encodeList(list)
	if err != nil {
		return err
	}
	return s.replace(filepath.Join(s.dir, listName), data)
}

// RemoveList deletes the saved list, which a full disk still allows.
func (s *Store) RemoveList() {
	if path := filepath.Join(s.dir, listName); s.stuck[path] == nil {
		_ = os.Remove(path)
	}
}
