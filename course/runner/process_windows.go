package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// splitWords follows the rules of Windows, by which a backslash is part of a path.
// They know only double quotes, so it first rewrites each word in single ones.
// An apostrophe inside a word, as in C:\Users\O'Neil, is no quote.
func splitWords(line string) ([]string, error) {
	quoted := regexp.MustCompile(`"(\\"|[^"])*"|(^|[\s=])'[^']*'`)
	line = quoted.ReplaceAllStringFunc(line, func(match string) string {
		if strings.HasPrefix(match, `"`) {
			return match
		}
		before, word, _ := strings.Cut(strings.TrimSuffix(match, "'"), "'")
		return before + windows.EscapeArg(word)
	})
	return windows.DecomposeCommandLine(strings.TrimSpace(line))
}

func shellCommand(ctx context.Context, line string) *exec.Cmd {
	process := exec.CommandContext(ctx, shellPath())
	process.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd.exe /d /s /c "` + line + `"`}
	return process
}

func shellPath() string { return cmp.Or(os.Getenv("ComSpec"), `C:\Windows\System32\cmd.exe`) }

// startAsGroup starts a process in a job of its own. The function that it
// returns ends what is left of the job, and reports whether anything was.
func startAsGroup(process *exec.Cmd) (end func() bool, err error) {
	job, err := newJob()
	if err != nil {
		return nil, err
	}
	process.Cancel = func() error { return errors.Join(windows.TerminateJobObject(job, 1), process.Process.Kill()) }
	process.SysProcAttr = cmp.Or(process.SysProcAttr, &syscall.SysProcAttr{})
	// In a group of its own it does not get Ctrl-C, which would look like a crash.
	process.SysProcAttr.CreationFlags = windows.CREATE_NEW_PROCESS_GROUP
	if extension := strings.ToLower(filepath.Ext(process.Path)); extension == ".bat" || extension == ".cmd" {
		runAsBatchFile(process)
	}
	if err := process.Start(); err != nil {
		return nil, errors.Join(err, windows.CloseHandle(job))
	}
	// This fails for a process that has ended already, which then needs no job.
	_ = process.Process.WithHandle(func(handle uintptr) { _ = windows.AssignProcessToJobObject(job, windows.Handle(handle)) })
	return func() bool {
		defer windows.CloseHandle(job) //nolint:errcheck // the handle is valid
		return hasProcesses(job)
	}, nil
}

func hasProcesses(job windows.Handle) bool {
	var accounts struct { // JOBOBJECT_BASIC_ACCOUNTING_INFORMATION
		_      [4]int64  // times
		_      [2]uint32 // page faults, and all processes ever
		active uint32
		_      uint32
	}
	err := windows.QueryInformationJobObject(job, windows.JobObjectBasicAccountingInformation,
		uintptr(unsafe.Pointer(&accounts)), uint32(unsafe.Sizeof(accounts)), nil)
	return err == nil && accounts.active > 0
}

// newJob returns a job whose processes end when its handle is closed, which also
// happens if lectern is killed. A crash in it opens no dialog.
func newJob() (windows.Handle, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return 0, err
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | windows.JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err != nil {
		return 0, errors.Join(err, windows.CloseHandle(job))
	}
	return job, nil
}

// runAsBatchFile keeps the test's path, which is the last argument, from being
// read as code. Windows runs a batch file through cmd.exe, to which `a&b.lox` is
// two commands and `%a%.lox` has a variable. So the path goes in quotes, and in a
// variable itself, whose value cmd.exe does not expand again.
func runAsBatchFile(process *exec.Cmd) {
	last := len(process.Args) - 1
	if !strings.ContainsAny(process.Args[last], "&^%()!,;=") {
		return
	}
	process.Env = append(process.Environ(), "LECTERN_TEST="+process.Args[last])
	line := `"` + filepath.Clean(process.Path) + `"`
	for _, argument := range process.Args[1:last] {
		line += " " + windows.EscapeArg(argument)
	}
	process.Path = shellPath()
	process.SysProcAttr.CmdLine = `cmd.exe /d /v:off /s /c "` + line + ` "%LECTERN_TEST%""`
}

// peakMemory returns 0, for not known: Windows does not tell it of a process that has ended.
func peakMemory(*os.ProcessState) int64 { return 0 }

var exceptionNames = map[windows.NTStatus]string{
	windows.STATUS_ACCESS_VIOLATION:       "access violation",
	windows.STATUS_STACK_OVERFLOW:         "stack overflow",
	windows.STATUS_HEAP_CORRUPTION:        "heap corruption",
	windows.STATUS_STACK_BUFFER_OVERRUN:   "abort, or a buffer overrun",
	windows.STATUS_INTEGER_DIVIDE_BY_ZERO: "division by zero",
	windows.STATUS_ILLEGAL_INSTRUCTION:    "illegal instruction",
	windows.STATUS_DLL_NOT_FOUND:          "a DLL was not found",
}

// crashOf names the way in which a process crashed, or returns "" if it did not.
// Its exit status is then the code of an exception, which has the highest bit
// set. So has that of `exit(-1)`, which is no crash.
func crashOf(state *os.ProcessState) string {
	code := windows.NTStatus(state.ExitCode())
	if code < 0x80000000 || code >= 0xF0000000 {
		return ""
	}
	return fmt.Sprintf("%s, 0x%X", cmp.Or(exceptionNames[code], "exception"), uint32(code))
}
