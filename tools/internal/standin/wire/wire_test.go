package wire

import (
	"bytes"
	"reflect"
	"testing"
)

func FuzzFrames(f *testing.F) {
	f.Add("77", []byte("\x02\x00\x00\x00\x05\x01"), uint64(1)<<63)
	f.Fuzz(func(t *testing.T, argument string, data []byte, value uint64) {
		var pipe bytes.Buffer
		conn := Conn{In: &pipe, Out: &pipe}
		sent := []Request{{argument, append([]byte{}, data...), Replay, []Draw{{1, value, 0}},
			true, []string{argument}, []File{{argument, append([]byte{}, data...)}}, argument}}
		conn.WriteRequests(sent)
		if got, err := conn.ReadRequests(); err != nil || !reflect.DeepEqual(got, sent) {
			t.Errorf("sent %v, got %v, %v", sent, got, err)
		}
		// A worker that dies may leave any bytes behind.
		conn.sent = append(make([]byte, headerSize), data...)
		conn.flush()
		if batch, _ := conn.ReadBatch(); len(batch.Replies) > len(data) {
			t.Errorf("%d replies in %d bytes", len(batch.Replies), len(data))
		}
	})
}
