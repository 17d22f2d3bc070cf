;; What Guile 3 needs to run a crisp program that keeps to the common ground of
;; crisp and Scheme: it never tests '() for truth, and never divides Ints inexactly.
;;
;;   guile-3.0 --no-auto-compile -s shim.scm PROGRAM.crisp
;;
;; The program is interpreted. To compile it, put this file's text before it, in
;; one file, and run that with no arguments.

(define true #t)
(define false #f)
(define t #t)
(define nil '())

(define-syntax defvar
  (syntax-rules ()
    ((_ name value) (define name value))))

(define-syntax defun
  (syntax-rules (&rest)
    ((_ name (a ... &rest more) body ...) (define (name a ... . more) body ...))
    ((_ name parameters body ...) (define (name . parameters) body ...))))

(define-syntax defmacro
  (syntax-rules (&rest)
    ((_ name (a ... &rest more) template) (define-macro (name a ... . more) template))
    ((_ name parameters template) (define-macro (name . parameters) template))))

(define (print . values)
  (define (spell value)
    (cond ((boolean? value) (if value 'true 'false))
          ((pair? value) (cons (spell (car value)) (spell (cdr value))))
          (else value)))
  (for-each (lambda (value) (display (spell value))) values)
  (newline))

(define (range start end) (iota (max 0 (- end start)) start))
(define float exact->inexact)
(define function? procedure?)
(define (round x) (inexact->exact ((@ (guile) round) x)))
(define (floor x) (inexact->exact ((@ (guile) floor) x)))

(define (fold-left f result items)
  (if (null? items) result (fold-left f (f result (car items)) (cdr items))))

(define (fold-right f result items)
  (fold-left (lambda (result item) (f item result)) result (reverse items)))

;; What SICP assumes.
(read-hash-extend #\l (lambda (letter port) ((@ (ice-9 rdelim) read-line) port) #f)) ; #lang sicp
(define-syntax cons-stream
  (syntax-rules ()
    ((_ first rest) (cons first (delay rest)))))
(define stream-car car)
(define (stream-cdr stream) (force (cdr stream)))
(define (stream-pair? x) (and (pair? x) (promise? (cdr x))))
(define stream-null? null?)
(define empty-stream? null?)
(define the-empty-stream '())
(define stream-nil '())
(define inc 1+)
(define dec 1-)
(define -1+ 1-)
(define (square x) (* x x))
(define (cube x) (* x x x))

(for-each primitive-load (cdr (command-line)))
