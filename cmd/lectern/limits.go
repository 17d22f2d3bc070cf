package main

import (
	"errors"
	"strconv"
	"time"

	"github.com/docker/go-units"
)

// A timeLimit is the value of a flag such as --timeout 5s. A bare number is seconds.
type timeLimit time.Duration

func (t *timeLimit) Set(text string) error {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	duration, err := time.ParseDuration(text)
	if err != nil || duration < 0 {
		return errors.New("use a time such as 500ms, 5s or 2m")
	}
	*t = timeLimit(duration)
	return nil
}

func (t *timeLimit) String() string {
	if *t == 0 {
		return ""
	}
	return time.Duration(*t).String()
}

func (*timeLimit) Type() string { return "time" }

// A byteSize is the value of a flag such as --max-memory 256MiB.
type byteSize int64

func (b *byteSize) Set(text string) error {
	size, err := units.RAMInBytes(text)
	if err != nil || size < units.KiB {
		return errors.New("use a size with its unit, such as 256MiB or 4GiB")
	}
	*b = byteSize(size)
	return nil
}

func (b *byteSize) String() string {
	if *b == 0 {
		return ""
	}
	return units.BytesSize(float64(*b))
}

func (*byteSize) Type() string { return "size" }
