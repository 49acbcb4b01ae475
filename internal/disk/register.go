package disk

import (
	"bytes"
	"encoding/gob"
	"errors"
	"io/fs"
	"syscall"
)

// registered holds each function by name, taking and returning gob. It is filled before main runs.
var registered = map[string]func(in []byte) ([]byte, error){}

// Register returns work with a deadline, as [Do] gives it. After [Isolate] it runs in a worker
// process, so it may depend on nothing but its argument. Call Register at package level, with a
// name of its own. In and Out must suit encoding/gob.
//
// An error from the worker keeps its text, its errno and whether it is ErrHung.
func Register[In, Out any](name string, work func(In) (Out, error)) func(path string, in In) (Out, error) {
	registered[name] = func(data []byte) ([]byte, error) {
		in, err := decode[In](data)
		if err != nil {
			return nil, err
		}
		out, err := work(in)
		if err != nil {
			return nil, err
		}
		return encode(out)
	}
	return func(path string, in In) (Out, error) {
		var none Out
		data, err := encode(in)
		if err != nil {
			return none, err
		}
		data, err = isolation.call(request{Name: name, Path: path, In: data})
		if errors.Is(err, errNoWorker) {
			return Do(path, func() (Out, error) { return work(in) })
		}
		if err != nil {
			return none, err
		}
		return decode[Out](data)
	}
}

// A box lets gob carry a nil pointer or an empty struct.
type box[T any] struct {
	Full  bool
	Value T
}

func encode[T any](value T) ([]byte, error) {
	var data bytes.Buffer
	err := gob.NewEncoder(&data).Encode(box[T]{true, value})
	return data.Bytes(), err
}

func decode[T any](data []byte) (T, error) {
	var b box[T]
	err := gob.NewDecoder(bytes.NewReader(data)).Decode(&b)
	return b.Value, err
}

// A failure is an error on its way from the worker.
type failure struct {
	Text  string
	Errno syscall.Errno
	Hung  bool
	// Op and Path are those of an fs.PathError, whose cause is then Text.
	Op, Path string
}

func flatten(err error) *failure {
	if err == nil {
		return nil
	}
	f := &failure{Text: err.Error(), Hung: errors.Is(err, ErrHung)}
	errors.As(err, &f.Errno)
	if pathErr, ok := err.(*fs.PathError); ok {
		f.Op, f.Path, f.Text = pathErr.Op, pathErr.Path, pathErr.Err.Error()
	}
	return f
}

func (f *failure) restore() error {
	switch {
	case f == nil:
		return nil
	case f.Op != "":
		return &fs.PathError{Op: f.Op, Path: f.Path, Err: f}
	}
	return f
}

func (f *failure) Error() string { return f.Text }

func (f *failure) Unwrap() error {
	switch {
	case f.Hung:
		return ErrHung
	case f.Errno != 0:
		return f.Errno
	}
	return nil
}
