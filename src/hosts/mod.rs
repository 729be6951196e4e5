//! Agent hosts: their payloads, replies and registration.
