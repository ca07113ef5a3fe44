format: 1
names:
  Benny: Ben Okafor (ben1@school.example)
  Test: nobody
files:
  Work/double.py v2dcccc71: Cleo Marsh (cleo2@school.example)
