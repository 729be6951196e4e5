# The tests and actions that take one argument (GNU findutils 4.9, and BSD find).
valued:
  [-name, -iname, -path, -ipath, -wholename, -iwholename, -regex, -iregex, -regextype, -lname, -ilname, -type, -xtype,
   -size, -perm, -user, -group, -uid, -gid, -links, -inum, -samefile, -fstype, -context, -flags, -maxdepth, -mindepth,
   -amin, -atime, -anewer, -cmin, -ctime, -cnewer, -mmin, -mtime, -mnewer, -Bmin, -Btime, -Bnewer, -used, -printf, -fprint,
   -fprint0, -fprintf, -fls, -files0-from]
