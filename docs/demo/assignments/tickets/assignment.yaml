kind: dialogue
title: Tickets
file_name: tickets_<name>.py
