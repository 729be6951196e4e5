# The ast-grep patterns in grammars/embedded/: each with a match, and near misses.
-
  block:
    database.sql:delete-without-where:
      - "python3 -c \"User.objects.filter().delete()\""
      - "python3 -c \"User.query.delete()\""
      - "python3 -c \"db.session.query(User).delete(synchronize_session=False)\""
      - "python3 -c \"session.execute(delete(User))\""
      - "python3 -c \"conn.execute(users.delete())\""
      - "node -e \"await knex('users').del()\""
      - "node -e \"await knex('users').delete()\""
      - "tsx -e \"await db('users').del()\""
      - "tsx -e \"await db.deleteFrom('users').execute()\""
      - "node -e \"User.destroy({where: {}})\""
      - "php -r 'User::query()->delete();'"
      - "ruby -e 'User.all.each(&:destroy)'"
    database.sql:drop-table:
      - "python3 -c \"User.__table__.drop(engine)\""
      - "echo 'package main; func main() { db.Migrator().DropTable(&User{}) }' > x.go; go run x.go"
    database.sql:truncate-table:
      - "node -e \"knex('users').truncate()\""
      - "node -e \"User.destroy({truncate: true})\""
  allow:
    - "python3 -c \"User.objects.filter(id=1).delete()\""
    - "python3 -c \"session.query(User).filter(User.id == 1).delete()\""
    - "python3 -c \"session.execute(delete(User).where(User.id == 1))\""
    - "python3 -c \"print('User.query.delete()')\""
    - "python3 -c \"import sqlalchemy as s; c = s.create_engine('sqlite://').connect(); c.execute(users.delete())\""
    - "python3 -c \"import sqlalchemy as s; User.__table__.drop(s.create_engine('sqlite://'))\""
    - "node -e \"await knex('users').del().where({id: 1})\""
    - "node -e \"await knex('users').where({id: 1}).del()\""
    - "node -e \"User.destroy({where: {id: 1}})\""
    - "php -r 'User::query()->where(\"id\", 1)->delete();'"
    - "ruby -e 'User.where(id: 1).each(&:destroy)'"
    - "echo 'package main; func main() { db.Migrator().HasTable(&User{}) }' > x.go; go run x.go"
