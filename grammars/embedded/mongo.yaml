# The MongoDB shell is JavaScript in which anything that is dropped is a collection.
extends: javascript
calls:
  - { names: "*.drop", does: statement, engine: mongodb, kind: collection-drop }
  - { names: "*.remove", when: { "{0}": "", "{1}": "|false" }, does: statement, engine: mongodb, kind: delete-all }
  - { names: &command "*.runCommand|*.adminCommand", when: { "{dropDatabase|0}": "1|true|dropDatabase" }, does: statement, engine: mongodb, kind: drop-database }
  - { names: *command, when: { "{drop}": "" } }
  - { names: *command, does: statement, engine: mongodb, kind: drop-collection }
