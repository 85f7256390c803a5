"""The finalists of NIST's lightweight cryptography process, other than Ascon."""
